"""The text that a reader of an HTML body would see."""

import html
import re

_BLOCKS = (
    "address|article|aside|blockquote|body|br|caption|center|dd|details|div|dl|dt|figcaption|figure|footer|"
    "form|h[1-6]|head|header|hr|html|li|main|nav|ol|p|paragraph|pre|section|summary|table|tbody|thead|tr|ul"
)
_INLINE = (
    "a|abbr|audio|b|big|button|cite|code|del|em|embed|font|i|iframe|img|input|ins|kbd|label|link|mark|meta|"
    "noscript|rp|rt|ruby|s|script|small|source|span|strike|strong|style|sub|sup|svg|td|th|title|tt|u|video|wbr"
)
_KNOWN = f"(?:{_BLOCKS}|{_INLINE})"
_WITH_VALUES = r"""(?:\s++[\w:@.-]++)++\s*+=[^<>]{0,9999}+>"""

# A bare <p> or <b> proves nothing: prose speaks of tags, and writes a<b>c.
_PROOF = re.compile(
    rf"<(?:/{_KNOWN}\s*>|{_KNOWN}{_WITH_VALUES}|(?:br|hr)\s*/?>|!--|!doctype|p>[^<]*+<p>)", re.I | re.A
)
_LEADING_BLOCK = re.compile(rf"\s*<(?:!doctype|(?!paragraph|br|center)(?:{_BLOCKS})[\s>])", re.I | re.A)
_DOUBTFUL = re.compile(
    rf"<(?![!?]|/[a-z]|{_KNOWN}(?:\s*/?>|\s[a-z -]{{4,40}}/?>)|[a-z][\w:-]*+(?:{_WITH_VALUES}|\s[\w:-]++=))"
    r"([a-z][\w:-]*+(?=>))?",
    re.I | re.A,
)
_CLOSING = re.compile(r"</([\w:-]+)\s*>", re.A)
_BLOCK_EDGE = re.compile(rf"<(?=/?(?:{_BLOCKS})[\s/>])", re.I | re.A)
_CELL_END = re.compile(r"</t[dh]>", re.I)
_SOURCE_BREAK = re.compile(r"[\r\n]\s*+")
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z]\w{1,30});", re.A)
_UNSEEN = (
    "head, title, script, style, noscript, template, svg, iframe, video, audio, select, button, textarea,"
    " nav, footer, aside, pre, rt, rp, figcaption, [hidden], [style*='display:none'],"
    " [style*='display: none'], [class*=caption], [class*=img_descr]"
)
_CENTRED = "p[align=center], div[align=center], center, p[style*='text-align'][style*=center]"
_LONGEST_CAPTION = 120
# The parser's work grows with the square of the nesting, which no article takes past this.
_DEEPEST_NESTING = 2000


def is_html(text: str) -> bool:
    return bool(_LEADING_BLOCK.match(text) or _PROOF.search(text))


def is_laid_out(text: str) -> bool:
    """Whether tags alone give the layout, as against Markdown or plain text with some tags in it."""
    return bool(_LEADING_BLOCK.match(text)) and text.rstrip().endswith(">")


def decode_entities(text: str) -> str:
    """Only entities with their semicolon, so that `?a=1&copy=2` stays. Crawlers often escape twice."""
    return _ENTITY.sub(lambda match: html.unescape(f"&{match[1]};"), text)


def visible_text(text: str) -> str:
    """Blocks become paragraphs. Line breaks in the source count only where it is not laid out by tags."""
    from selectolax.lexbor import LexborHTMLParser

    closed = _CLOSING.findall(text)
    names = set(closed)
    text = _DOUBTFUL.sub(lambda match: match[0] if match[1] in names else f"&lt;{match[1] or ''}", text)
    if is_laid_out(text):
        text = _SOURCE_BREAK.sub(lambda match: " " if _between_latin(match) else "", text)
    text = _BLOCK_EDGE.sub("\n\n<", _CELL_END.sub(" </td>", text))
    if _nesting(text) > _DEEPEST_NESTING:
        text = re.sub(rf"</?(?!script|style){_KNOWN}\b[^<>]*+>", "", text, flags=re.I | re.A)

    tree = LexborHTMLParser(text)
    unseen = tree.css(_UNSEEN)
    if "<img" in text:
        for node in tree.css(_CENTRED):
            before = node.prev
            while before is not None and before.tag == "-text" and not before.text().strip():
                before = before.prev
            under_image = node.css_first("img") or (before is not None and before.css_first("img"))
            if under_image and len(node.text().strip()) <= _LONGEST_CAPTION:
                unseen.append(node)
    for node in unseen:
        if node.tag != "body":
            node.decompose(recursive=False)
    return tree.body.text() if tree.body else ""


def _between_latin(match: re.Match[str]) -> bool:
    before, after = (
        match.string[match.start() - 1 : match.start()],
        match.string[match.end() : match.end() + 1],
    )
    return before.isascii() and after.isascii()


def _nesting(text: str) -> int:
    """An upper bound on the depth, worked out only where there are enough tags to matter."""
    if text.count("<") <= _DEEPEST_NESTING:
        return 0
    depth = deepest = 0
    for slash in re.findall(r"<(/?)(?!(?:br|hr|img|p|li|meta|link|input)\b)[a-z]", text, re.I | re.A):
        depth = max(depth - 1, 0) if slash else depth + 1
        deepest = max(deepest, depth)
    return deepest
