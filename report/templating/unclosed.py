"""Markup that an author left open. A browser or a PDF would take in what follows it, in silence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path

from markdown_it.token import Token

from core.errors import BuildError

RAW = "script|style|textarea|title|iframe|noscript|noembed|noframes|xmp"  # no tag counts inside these
NO_END = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
NEEDS_NO_END = (
    f"{NO_END}|html|head|body|p|li|d[td]|t[rhd]|thead|tbody|tfoot|caption|colgroup|option|optgroup|r[tp]"
)
ATTRIBUTES = r"""(?![\w:-])(?:=\s*"[^"]*"|=\s*'[^']*'|[^<>"])*"""
NO_ELEMENT = r"<!--(?:(?!<!--).)*?-->|<\?[^<>]*\?>|<!\[CDATA\[.*?\]\]>"
TAG = re.compile(
    rf"{NO_ELEMENT}|<(?P<raw>{RAW}){ATTRIBUTES}>(?P<inside>.*?)</(?P=raw)\s*>"
    rf"|</?(?:{NEEDS_NO_END}){ATTRIBUTES}>|<(?!{RAW}|div)[\w:-]+{ATTRIBUTES}/>"
    rf"|(?P<other><!--|<\?|<!\[CDATA\[)|(?P<start></?[a-z][\w:-]*)(?P<whole>{ATTRIBUTES}>)?",
    re.DOTALL | re.IGNORECASE,
)
CSS = re.compile(
    r"""/\*(?:(?!/\*(?!/)).)*?\*/|\\.|"(?:\\.|[^"\n])*"|'(?:\\.|[^'\n])*'|url\([^"')]*\)|(?P<mark>/\*|[{}])""",
    re.DOTALL,
)
NEAR = 80  # characters on each side of a mark, by which it is found again in the author's file


@dataclass(frozen=True)
class Opening:
    """A mark without its partner, in a text that templates have written."""

    mark: str
    text: str
    at: int

    def __str__(self) -> str:
        fault = "closes nothing" if self.mark.startswith("</") else "is not closed"
        remedy = " To show it as text, write &lt; for its <." if self.mark.startswith("<") else ""
        return f"{self.mark} {fault}, and would spoil what follows it.{remedy}"

    def likeness(self, source: str, at: int) -> float:
        """What follows the mark counts most, as Markdown may have put a tag before it."""
        after = SequenceMatcher(None, source[at : at + NEAR], self.text[self.at : self.at + NEAR])
        before = SequenceMatcher(None, source[:at][-NEAR:], self.text[: self.at][-NEAR:])
        return 2 * after.ratio() + before.ratio()

    def place_in(self, paths: Sequence[Path]) -> str:
        sources = {path: path.read_text(encoding="utf-8-sig", errors="replace") for path in paths}
        mark = re.compile(re.escape(self.mark.rstrip(">")), re.IGNORECASE)
        places = [(path, found.start()) for path in paths for found in mark.finditer(sources[path])]
        path, at = max(places or [(paths[0], 0)], key=lambda it: self.likeness(sources[it[0]], it[1]))
        line = sources[path].count("\n", 0, at) + 1
        return f"{path}, line {line}"


def open_in_css(sheet: str) -> list[Opening]:
    braces = []
    for found in CSS.finditer(sheet):
        if found["mark"] == "/*":
            return [Opening("/*", sheet, found.start())]
        if found["mark"] == "{":
            braces.append(Opening("{", sheet, found.start()))
        elif found["mark"] and braces:
            braces.pop()
    return braces


def open_in_html(html: str) -> list[Opening]:
    unpaired: list[Opening] = []
    for tag in TAG.finditer(html):
        if (tag["raw"] or "").lower() == "style":
            unpaired += open_in_css(tag["inside"])
        elif tag["other"]:
            unpaired.append(Opening(tag["other"], html, tag.start()))
        elif tag["start"]:
            mark = tag["start"].lower() + (">" if tag["whole"] else "")
            if opened := [item for item in unpaired if mark == "</" + item.mark[1:]]:
                unpaired.remove(opened[-1])
            elif not mark.startswith("</") or mark == "</div>":  # a browser ignores any other stray end
                unpaired.append(Opening(mark, html, tag.start()))
    return unpaired


def open_fences(tokens: Iterable[Token]) -> Iterator[Opening]:
    """One that runs to the end of the text, or on over the start of the next."""
    for token in tokens:
        if token.type == "fence" and token.map:
            code = re.findall(r".+\n?|\n", token.content)  # its lines
            has_end = len(range(*token.map)) == len(code) + 2
            if not has_end or re.search(rf"(?m)^{token.markup}\w+ *$", token.content):
                yield Opening(token.markup, f"{token.markup}{token.info}\n{token.content}", 0)


def refuse(openings: Iterable[Opening], paths: Sequence[Path]) -> None:
    """`paths` are the files that the text may have come from, the likeliest first."""
    for opening in openings:
        raise BuildError(f"{opening.place_in(paths)}: {opening}")
