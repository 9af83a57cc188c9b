"""The prose of a Markdown body.

A CommonMark parser costs several times the rest of the summarizer, and reads plain text as markup:
it would take the stars out of 3*4*5 and of a masked name. So what plain text could mean otherwise
is touched only once something else has shown the body to be Markdown.
"""

import html
import re

from textsum_core.text.lexicon import SURNAMES

_PROOF = re.compile(
    r"\n(?:#{1,6} |#{2,6}[^#\s]|```|~~~|> |\[[^\]\n]{1,80}\]: |\|? ?:?-{3,}:? ?\||-{3,}\n|={3,}\n)"
    r"|\]\((?:https?:|[./#]|[\w-]++[./])|!\[[^\]\n]{0,200}\][(\[]|`[^`\n]{1,80}`"
)
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)\n[\w-]+ ?[:=].{0,4000}?\n\1\n", re.S)
_FENCE = re.compile(r"[\s>]*+(?:[-*+] |\d+\. )?(```++(?!.*`)|~~~++|\$\$(?=\s*$))")
_DROPPED_LINE = re.compile(r"(?:[-*_=] ?){3,}+$|\[[^\]]{1,80}\]: |\||:?-{3,}:? ?\||\[TOC\]$")
_LINE_MARKS = re.compile(r"(?:> ?|#{1,6}(?: |(?<=##))|[-*+] +(?:\[[ xX]\] )?|\d{1,3}\. +| )++")
_HAN = re.compile("[\u4e00-\u9fff]")
_LABEL = r"(?:[^\[\]\n]|\[[^\[\]\n]{0,200}+\]){0,400}+"
_TARGET = r"(?:\((?:[^()\n]|\([^()\n]{0,200}+\)){0,2000}+\)|\[[^\[\]\n]{0,60}+\])"
# Each branch starts with a literal, which lets the engine skip quickly over the prose between.
_INLINE = re.compile(
    r"``(?P<long_code>[^\n]{1,300}?)``|`(?P<code>[^`\n]{1,300}+)`"
    r"|\\(?P<escaped>[!-/:-@\[-`{-~])"
    rf"|!\[{_LABEL}\]{_TARGET}|\[\^[^\]\n]{{1,40}}+\]|\^\[{_LABEL}\]|\{{\{{[<%][^\n]{{0,400}}?[>%]\}}\}}"
    rf"|\[(?P<link>{_LABEL})\]{_TARGET}|<(?P<address>https?://[^\s<>]{{1,2000}}+)>"
    r"|\*\*\*?(?P<strong>[^*\n](?:[^*\n]|\*(?!\*)){0,600}+)\*\*\*?|~~(?P<struck>[^~\n]{1,300}+)~~"
    r"|\*(?<![0-9A-Za-z*]\*)(?P<starred>[^*\s][^*\n]{0,300}+)(?<! )\*"
    r"|_(?<![0-9A-Za-z_/]_)_?(?P<underlined>[^_\s][^_\n]{0,300}+)__?(?![0-9A-Za-z])"
)
_MASKED = f"[{SURNAMES}0-9A-Za-z*]"
_STRONG_IN_PLAIN_TEXT = re.compile(
    rf"\*(?<!\*\*)\*(?:(?<!{_MASKED}\*\*)|(?=[^*\n]{{1,600}}+(?<!{_MASKED})))"
    r"([^*\s，。、][^*\n]{0,600}+)(?<! )\*\*(?!\*)"
)
_BULLET_IN_PLAIN_TEXT = re.compile(r"\n[-*+] +(?=[^\d\s])")


def prose(text: str) -> str:
    """The text without Markdown. Code is escaped as for HTML."""
    if not _PROOF.search("\n" + text):
        if "**" in text:
            text = _STRONG_IN_PLAIN_TEXT.sub(r"\1", text)
        return _BULLET_IN_PLAIN_TEXT.sub("\n\n", "\n" + text)
    return _INLINE.sub(_inline_text, _prose_lines(_FRONT_MATTER.sub("", text)))


def _prose_lines(text: str) -> str:
    kept: list[str] = []
    lines = text.split("\n")
    fence, fence_line = "", 0
    for number, line in enumerate(lines):
        if fence:
            if fence in line:
                fence = ""
        elif line[:1] > "~":
            kept.append(line)
        elif not (bare := line.strip()):
            kept.append("")
        elif opening := _FENCE.match(line):
            fence, fence_line = opening[1], number
            kept.append("")
        elif _DROPPED_LINE.match(bare) or (line.startswith(("    ", "\t")) and _is_code(bare)):
            kept.append("")
        elif marks := _LINE_MARKS.match(bare):
            content = bare[marks.end() :]
            if "#" in marks[0]:
                kept += "", content.rstrip("# "), ""
            else:
                kept += (content,) if marks[0][0] == ">" else ("", content)
        else:
            kept.append(line)
    if fence:  # Never closed, as in a post cut short: keep what reads as prose.
        kept += (line for line in lines[fence_line + 1 :] if not _is_code(line))
    return "\n".join(kept)


def _is_code(line: str) -> bool:
    return line.isascii() or line.startswith(("#", "$", "//")) or len(_HAN.findall(line)) * 4 < len(line)


def _inline_text(match: re.Match[str]) -> str:
    if match.lastgroup is None:
        return ""
    content = match[match.lastgroup]
    if match.lastgroup in ("code", "long_code", "escaped", "address"):
        return html.escape(content, quote=False)
    return _INLINE.sub(_inline_text, content)
