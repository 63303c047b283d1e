"""Gives the first use of each glossary term in a chapter its definition."""

import re
from html import escape

from lessons.publish.page import Page, Span

# A line of terms, then `: ` and the first paragraph of their meaning.
ENTRY = re.compile(r"^(?P<terms>[^\s:#].*)\n\n?:[ \t]+(?P<meaning>(?:.+\n?)+?)(?=\n|\Z|^:)", re.M)
# Text in these is code, or already does something when it is pointed at.
SKIPPED = (
    r"<(a|code|pre|h[1-6]|summary|math|label|button|script|style|textarea)\b.*?</\1>"
    r'|<span class="checked".*?</span>|<p class="admonition-title">.*?</p>|<!--.*?-->|<[^>]*>|&\w+;'
)
APOSTROPHE = "(?:'|’|&rsquo;)"


def _plain(term: str) -> str:
    return " ".join(re.sub(APOSTROPHE, "'", term).lower().split())


def read_terms(glossary: Page) -> dict[str, str]:
    """From a definition list: each term, and the first paragraph of its meaning as plain text."""
    terms = {}
    for entry in ENTRY.finditer(glossary.plain(Span(glossary.body, len(glossary.text)))):
        # Links keep only their words; terms lose their attributes, asides and emphasis.
        meaning = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", " ".join(entry["meaning"].split()))
        for term in re.sub(r"\{.*?\}|\(.*?\)|[*`]", "", entry["terms"]).split(","):
            if term.strip():
                terms[_plain(term)] = re.sub(r"[*`]", "", meaning)
    return terms


def mark_terms(html: str, terms: dict[str, str]) -> str:
    if not terms:
        return html
    names = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    names = re.sub("['’]", APOSTROPHE, names).replace("\\ ", r"\s+")
    pattern = re.compile(rf"{SKIPPED}|(?<![\w-])(?P<term>{names})(?:e?s)?(?![\w-])", re.S | re.I)
    seen = set()

    def mark(match: re.Match[str]) -> str:
        meaning = terms.get(_plain(match["term"] or ""))
        if meaning is None or meaning in seen:
            return match[0]
        seen.add(meaning)
        return f'<span class="term" tabindex="0" data-note="{escape(meaning)}">{match[0]}</span>'

    return pattern.sub(mark, html)
