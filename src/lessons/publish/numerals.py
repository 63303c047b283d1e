"""Reads numbers the way people write them.

Each match takes in everything that looks like part of the number, and only then asks whether it
can be read. So `1,5` or `two and a half` is one unreadable number, never a 5 or a 2.
"""

import re
import sys
from dataclasses import replace
from decimal import Decimal

from text_to_num import alpha2digit

from lessons.publish.page import Number

SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
SCALE = "|".join(SCALES)
# One space, as Markdown, HTML or TeX writes it, or a line break within a paragraph.
SPACE = r"(?:[ \xa0\u2009\u202f~]|&nbsp;|&thinsp;|\\[, ]|[ ]*\n[ >]*(?![ >\n]))"
GAP = rf"(?:[*_}}$]|{SPACE}){{0,8}}"  # spaces, and the end of bold or of a formula
PERCENT = r"(?:\\?%|per[ -]?cent\b)"
THOUSANDS = r"(?:,|\{,\}|\\,|[\xa0\u2009\u202f]|&nbsp;|&thinsp;)"
RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
POWER = rf"(?:\^\{{[-−]?\d+\}}|\^[-−]?\d+\^?|<sup>[-−]?\d+</sup>|[{RAISED}]+)"
FRACTION = r"(?:[¼-¾⅐-⅞]|\\[dt]?frac(?:\{[\d.]+\}\{[\d.]+\}|\d\d)|\\sqrt\{[\d.]+\})"
WORD = (
    r"(?:zero|nought|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    rf"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|{SCALE})"
)
ORDINAL = (
    r"(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|[a-z]+teen|[a-z]+tie"
    r"|hundred|thousand)th)"
)
PART = rf"(?:half|halves|quarters?|dozen|(?!seconds?\b|firsts?\b){ORDINAL}s?)"

# Slow to compile, and a course with no numbers in its prose never needs to.
NUMBER = rf"""(?xi)
    # A dash is a sign unless it joins two things, as in 79–84. A `loose` one could be either.
    # Bold, a currency or a TeX font may come between a sign and its digits.
    (?P<sign>
        (?:(?<![\w%)\]}}\x01-])(?<!%\*\*)(?<!\d\*\*)[-−–]|&minus;|\b(?:minus|negative){SPACE}
        |(?:(?<=[=(≈])|(?<=[=≈][ ])|(?<=\\approx[ ]))[-−][ ]?|(?<=\\approx)-
        |(?<=[\s(]\$)[-−][ ]|(?P<loose>(?<=[a-z][a-z][ ])−[ ]))(?:\\[,!;])?
        (?:\*{{1,2}}|\\?[$£€]|\\math[a-z]+\{{)?
    )?
    (?:
        (?P<fraction>(?:\d+[ ]?)?{FRACTION})
        # Digits that are not the end of a name, with every separator that a person might use,
        # and then an exponent or an ordinal's ending.
      | (?:(?<![^\W_])(?<![^\W_]_)(?<!\d\.)|(?<=\\times)|(?<=\\approx)|(?<=\\cdot))
        (?P<digits>(?:\d{{1,3}}(?:[ ]\d{{3}}(?!\d))+|\d+|(?<![\w.)\x00-\x02])\.\d+)
                   (?:(?:[.:/'’_·]|{THOUSANDS})\d+)*)
        (?:e(?P<e>[-+−]?\d+)
          |[ ]?(?:×|x|\\times|\\cdot)[ ]?10(?P<tens>{POWER})
          |(?P<power>{POWER})
          |st\b|nd\b|rd\b|th\b)?
        # A run of number words, such as "two hundred and six". [^\W_] is a letter or a digit.
      | (?<![^\W_])(?P<words>
            (?:(?:half[ ])?a[ ](?=(?:{SCALE}|{PART})\b))?(?:{WORD}|{ORDINAL}|{PART})(?![^\W_])
            (?:(?:-|{SPACE}|(?:(?<=hundred)|(?<=thousand)|(?<=illion)),?{SPACE}(?:and{SPACE})?
                 |[ ]point[ ])
               (?:{WORD}|{ORDINAL}|{PART})(?![^\W_]))*
        )
    )
    (?P<part>[ ]and[ ]a[ ]{PART}\b|[ ]dozen\b)?
    (?P<scale>(?:{GAP}(?:\\text\{{[ ]?)?(?:{SCALE})\b)*)
    (?P<percent>{GAP}{PERCENT})?
"""
# Skips quickly over words that cannot start a number.
START = re.compile(
    rf"[-−–&\\¼-¾⅐-⅞]|\.?\d|(?<![^\W_])(?:a |minus|negative|half|halves|quarter|dozen|{WORD}"
    rf"|first|second|third|fifth|ninth|twelfth|twentie|thirtie|fortie|fiftie)",
    re.IGNORECASE,
)
# Digits with only one meaning: thousands in threes, and a point for the decimals.
PLAIN = re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:{THOUSANDS}\d{{3}})+)(?:\.\d+)?")
RANGE = re.compile(r"[*_$ ]*(?:[-–—]|--|\bto\b|\band\b|\bor\b|→)[*_$ ]*")
# What shows that a claim has been put in the middle of its number.
CONTINUES = re.compile(
    rf"\d|[.,]\d|{GAP}(?:{PERCENT}|(?:{SCALE}|dozen)\b)|(?:k|M|bn)\b"
    rf"|[ ]?(?:×|\\times|\\cdot)[ ]?10{POWER}"
)
LONGEST = 200  # characters; anything longer is not a number that a person typed


def read_numbers(text: str, start: int = 0, end: int = sys.maxsize) -> list[Number]:
    numbers, pattern = [], re.compile(NUMBER)
    while found := START.search(text, start, end):
        match = pattern.match(text, found.start(), end)
        start = match.end() if match else found.start() + 1
        if match:
            numbers.append(_number(match))
    return numbers


def share_unit(first: Number, last: Number, between: str) -> Number:
    """In `79–84%` the first number is a percentage too."""
    if first.value is None or first.unit != 1 or not RANGE.fullmatch(between):
        return first
    return replace(
        first, value=first.value * last.unit, step=first.step * last.unit, unit=last.unit
    )


def agrees(typed: Number, computed: Decimal) -> bool:
    """Does `computed` round to what was typed? A tie may go either way."""
    if typed.value is None or not computed.is_finite():
        return False
    return abs(computed - typed.value) <= typed.step * Decimal("0.500000001")


def _number(match: re.Match[str]) -> Number:
    unit = Decimal(10) ** sum(SCALES[word] for word in re.findall(SCALE, match["scale"].lower()))
    if match["percent"]:
        unit /= 100
    value = None
    if not (match["loose"] or match["fraction"] or match["part"] or len(match[0]) > LONGEST):
        value = _spelled(match["words"]) if match["words"] else _typed(match)
    step = Decimal(1)
    if value is not None:
        step = step.scaleb(int(value.as_tuple().exponent)) * unit
        value *= -unit if match["sign"] else unit
    return Number(*match.span(), match[0], value, step, unit, spelled=bool(match["words"]))


def _typed(match: re.Match[str]) -> Decimal | None:
    if not PLAIN.fullmatch(match["digits"]):
        return None
    value = Decimal(re.sub(THOUSANDS, "", match["digits"]))
    raised = match["e"] or match["tens"] or match["power"] or "0"
    exponent = re.sub(r"[^-\d]", "", raised.translate(str.maketrans(RAISED + "−", "0123456789--")))
    if not re.fullmatch(r"-?\d{1,3}", exponent):
        return None
    if match["power"]:
        return value ** int(exponent) if value else None
    return value.scaleb(int(exponent))


def _spelled(words: str) -> Decimal | None:
    words = re.sub(rf"(?:{SPACE}|,)+", " ", words.lower())
    words = re.sub(rf"^a (?={SCALE})", "one ", words)
    if re.fullmatch(rf"{WORD}[ -]{PART}", words) and not re.match(r"\w+ty\b", words):
        return None  # "one hundredth" is a fraction; "twenty-third" is a place in a row
    read = re.fullmatch(r"(\d+(?:\.\d+)?)(?:st|nd|rd|th)?", alpha2digit(words, "en", threshold=0))
    if not read:
        return None
    # "Two million" is as rough as "2 million".
    rough = SCALES.get(words.split()[-1], 0)
    return Decimal(read[1]).quantize(Decimal(1).scaleb(rough)) if rough > 2 else Decimal(read[1])
