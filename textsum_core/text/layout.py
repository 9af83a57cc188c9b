"""White space and invisible characters: one paragraph a line, one blank between words."""

import re

INVISIBLE = (
    "\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff"
    "\ue000-\uf8ff\ufeff\ufffc"
)
RARE_BLANKS = "\u1680\u2000-\u200a\u202f\u205f"
ODD_BLANKS = "\t\xa0\u3000"
ODD_BREAKS = "\r\x0b\x0c\x85\u2028\u2029"

_INVISIBLE = re.compile(f"[{INVISIBLE}]+")
_RARE_BLANK = re.compile(f"[{RARE_BLANKS}]")
_BLANK_LINES = re.compile("\n\n\n*")
_WIDE_GAP = re.compile("   *+")
_ENDS = tuple("。！？!?…”」』：:；;）)")
_PAUSES = tuple("，、,")
_NEW_ITEM = re.compile(r"[\s•●■◆▲★·※☛▶(（【]|\d{1,2}[.、)）](?!\d)|[一二三四五六七八九十]{1,3}、")
# Wrapped text has lines of about one width, counted with a Chinese character as two.
_WRAP_WIDTHS = range(30, 201)
_FULL_LINE = 0.8
_WIDER_THAN_HEADINGS = 52
_CLAUSES = re.compile("[，,。]")


def without_rarities(text: str) -> str:
    """Drop what cannot be seen, and make typographers' blanks plain."""
    return _RARE_BLANK.sub(" ", _INVISIBLE.sub("", text))


def without_oddities(text: str) -> str:
    """Make line breaks and the common blanks plain. An indent stays one."""
    text = "\n".join(text.splitlines()).replace("\u3000\u3000", "    ")
    for blank in ODD_BLANKS:
        text = text.replace(blank, " ")
    return text


def paragraphs(text: str) -> str:
    """Join the lines that were only wrapped. A wide gap is a paragraph break that a crawler flattened."""
    if "\n" in text:
        blocks = filter(None, _BLANK_LINES.split("\n".join(map(str.rstrip, text.split("\n"))).strip("\n")))
        text = "\n".join([_block(block) if "\n" in block else block.lstrip() for block in blocks])
    text = text.strip()
    return _WIDE_GAP.sub(_gap, text) if "  " in text else text


def _gap(match: re.Match[str]) -> str:
    before, after = match.string[match.start() - 1], match.string[match.end()]
    breaks = len(match[0]) >= 4 and before not in _PAUSES and not (before + after).isascii()
    return "\n" if breaks else " "


def _block(block: str) -> str:
    return "\n".join(map(str.lstrip, _unwrapped(block.split("\n"))))


def _unwrapped(lines: list[str]) -> list[str]:
    open_ended = [number for number, line in enumerate(lines[:-1]) if not line.endswith(_ENDS)]
    if not open_ended:
        return lines
    widths = [(len(line) + len(line.encode())) // 2 for line in lines]
    widest = max(widths)
    full = {n for n in open_ended if widths[n] >= _FULL_LINE * widest and _is_prose(lines[n])}
    # Headlines and list items can be of one width too, but their lines don't add up to sentences.
    wrapped = (
        widest in _WRAP_WIDTHS
        and any("。" in line or line.endswith((".", "！", "？")) or ". " in line for line in lines)
        and (
            len(full) > 1 or (widest >= _WIDER_THAN_HEADINGS and any(_CLAUSES.search(lines[n]) for n in full))
        )
    )
    joins = {n for n in open_ended if (wrapped and n in full) or lines[n].endswith(_PAUSES)}
    if not joins:
        return lines
    pieces = [lines[0]]
    for number, line in enumerate(lines[1:]):
        indent_of_all = line[0] == " " and line[1] != " "
        if number not in joins or (_NEW_ITEM.match(line) and not indent_of_all):
            pieces.append("\n")
        elif pieces[-1][-1].isascii() and line.lstrip()[0].isascii() and " " in pieces[-1].strip():
            pieces.append(" ")
        pieces.append(line.lstrip())
    return ["".join(pieces)]


def _is_prose(line: str) -> bool:
    return not line.isascii() or " " in line.strip()
