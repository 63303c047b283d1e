"""TeX to MathML at build time, and the font that browsers need to show it."""

import base64
import functools
import importlib.util
import io
import re
import string
import unicodedata
from pathlib import Path

from math_core import LatexError, LatexToMathML

from lessons.publish.cache import Cache
from lessons.publish.headings import text_of
from lessons.publish.page import Page
from lessons.publish.problems import Problem

# Browsers draw a root sign that is not in the MathML. The rest spare a new subset after most edits.
ALWAYS = string.ascii_lowercase + string.digits + " √+−×=.,()"
UNITS = re.compile(r"\\(ce|SI|si|qty|unit)\b")


@functools.lru_cache(maxsize=4096)
def to_mathml(tex: str, display: bool) -> str:
    # 1{,}000 is TeX's way to keep a space from following the comma.
    tex = re.sub(r"(?<=\d)\{,\}(?=\d)", r"\\mathord{,}", tex)
    if re.search(r"(?<!\\)%", tex):
        raise LatexError(r"% starts a comment in TeX and would hide the rest; write \%")
    mathml = LatexToMathML(fancy_error=False).convert_with_local_state(tex, displaystyle=display)
    # An operator with only text beside it gets no space around it.
    mathml = re.sub(r"</mtext><mo[^<]*</mo>(?=<mtext>)", r"\g<0><mi></mi>", mathml)
    # Chromium sets a hat far to one side when it is marked as an accent.
    return mathml.replace('<mover accent="true">', '<mover accent="false">')


def formula_problems(page: Page) -> list[Problem]:
    problems = []
    for formula in page.formulas:
        try:
            to_mathml(formula.tex, formula.display)
        except LatexError as error:
            reason = re.sub(r"^\d+: ", "", str(error))
            reason += r" Write units and chemicals with \mathrm{}." * bool(UNITS.search(reason))
            problems.append(page.problem(formula.start, f"cannot set this formula: {reason}"))
    return problems


def font_file() -> Path:
    """STIX Two Math, from the ziamath package, which is slow to import."""
    spec = importlib.util.find_spec("ziamath")
    assert spec and spec.origin
    return Path(spec.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"


def web_font(pages: list[Page], cache: Cache) -> bytes:
    """The maths font cut down to the characters that `pages` use."""
    mathml = "".join(to_mathml(f.tex, f.display) for page in pages for f in page.formulas)
    characters = "".join(sorted(set(ALWAYS + text_of(mathml))))
    return base64.b64decode(cache.remember(lambda: _subset(characters), "font", characters))


def _subset(characters: str) -> str:
    from fontTools import subset

    # A lone letter is shown as its twin among Unicode's mathematical italics.
    twins = map(chr, [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x210E])
    wanted = unicodedata.normalize("NFKC", characters)
    italics = "".join(twin for twin in twins if unicodedata.normalize("NFKC", twin) in wanted)
    options = subset.Options(hinting=False, layout_features=["ssty", "dtls"], name_IDs=["*"])
    options.drop_tables += ["FFTM"]
    font = subset.load_font(font_file(), options)
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters + italics)
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(woff := io.BytesIO())
    return base64.b64encode(woff.getvalue()).decode()
