"""The MathML that math-core writes, as calls to Typst's `math` module."""

import re

from turbohtml import Element

from lessons.publish.pdf.markup import (
    Unsettable,
    array,
    boolean,
    call,
    children,
    content,
    record,
    string,
)

INVISIBLE = "\u2061\u2062\u2063\u2064"
SCRIPTS = {
    "msub": ["br"],
    "msup": ["tr"],
    "msubsup": ["br", "tr"],
    "munder": ["b"],
    "mover": ["t"],
    "munderover": ["b", "t"],
}
# Marks that Typst draws at full width with a function of their own.
WIDE_MARKS = {
    ("mover", "\u0332"): "overline",
    ("munder", "\u0332"): "underline",
    ("mover", "⏞"): "overbrace",
    ("munder", "⏟"): "underbrace",
    ("mover", "⎴"): "overbracket",
    ("munder", "⎵"): "underbracket",
    ("mover", "⏜"): "overparen",
    ("munder", "⏝"): "underparen",
}
# MathML takes an accent that stands alone; Typst takes the one that combines.
COMBINING = str.maketrans(
    "ˆ˜¯˙¨ˇ˘´`˚→←", "\u0302\u0303\u0304\u0307\u0308\u030c\u0306\u0301\u0300\u030a\u20d7\u20d6"
)
ENCLOSURES = {
    "box": "boxed",
    "updiagonalstrike": "math.cancel",
    "downdiagonalstrike": "math.cancel.with(inverted: true)",
    "updiagonalstrike downdiagonalstrike": "math.cancel.with(cross: true)",
}
TEXT_STYLES = {"b": "math.bold", "i": "math.italic", "code": "math.mono"}


def equation(math: Element) -> str:
    function = "displayed" if math.attr("display") == "block" else "math.equation"
    return call(function, content(row(math)), alt=string(spoken(math).strip() or "formula"))


def spoken(element: Element) -> str:
    """A formula on one line, for screen readers."""
    said = [spoken(part) for part in children(element)]
    grouped = [f"({part})" if " " in part else part for part in said]
    match element.tag, grouped:
        case _, []:
            return element.text.strip(INVISIBLE)
        case "mfrac", [top, bottom]:
            return f"{top} {'choose' if element.attr('linethickness') else 'over'} {bottom}"
        case "msqrt", _:
            return f"square root of ({' '.join(said)})"
        case "mroot", [base, index]:
            return f"root {index} of {base}"
        case tag, [base, *scripts] if tag in SCRIPTS:
            signs = ["^" if place[0] == "t" else "_" for place in SCRIPTS[tag]]
            return base + "".join(map(str.__add__, signs, scripts))
    return ("; " if element.tag == "mtable" else " ").join(filter(None, said))


def row(element: Element) -> str:
    return "".join(map(convert, children(element)))


def convert(element: Element) -> str:
    markup = shape(element)
    if element.tag != "mtable" and (display := element.attr("displaystyle")):
        markup = call("math.display" if display == "true" else "math.inline", content(markup))
    if colour := re.search(r"color: ?(#\w+)", element.attr("style") or ""):
        markup = call("text", content(markup), fill=f"rgb({string(colour[1])})")
    return markup


def shape(element: Element) -> str:
    match element.tag:
        case "mi" if len(element.text) == 1:
            letter = call("symbol", string(element.text))
            if not element.text.isalpha():
                letter = ordinary(letter)
            upright = element.attr("mathvariant") == "normal"
            return call("math.upright", content(letter)) if upright else letter
        case "mi" | "mn" | "mtext":
            return text(element)
        case "mo":
            return operator(element)
        case "mspace":
            return space(element.attr("width") or element.attr("style"))
        case "mrow" if not children(element):  # TeX's {}, which gives an operator a neighbour
            return ordinary("#box()")
        case "mrow" if is_fenced(element):
            return call("math.lr", content(row(element)))
        case "mrow" | "mstyle":
            return row(element)
        case "semantics":
            return convert(children(element)[0])
        case "mfrac":
            return call("stacked" if element.attr("linethickness") else "math.frac", *each(element))
        case "msqrt":
            return call("math.sqrt", content(row(element)))
        case "mroot":
            return call("math.root", *reversed(each(element)))
        case "mphantom":
            return call("hide", content(row(element)))
        case "mpadded" if element.attr("width") == "0":
            return call("box", content(row(element)), width="0pt")
        case "mpadded":
            before, _, after = (element.attr("style") or "").partition(";")
            return space(before) + row(element) + space(after)
        case "menclose" if (notation := element.attr("notation")) in ENCLOSURES:
            return call(ENCLOSURES[notation], content(row(element)))
        case "mmultiscripts" if [part.tag for part in children(element)][1::3] == ["mprescripts"]:
            base, _, below, above = children(element)
            return call("math.attach", one(base), bl=one(below), tl=one(above))
        case "mtable":
            return table(element)
        case tag if tag in SCRIPTS:
            return scripted(element)
    raise Unsettable(f"paper has no <{element.tag}> in a formula", f"<{element.tag}")


def one(element: Element) -> str:
    return content(convert(element))


def each(element: Element) -> list[str]:
    return [one(part) for part in children(element)]


def text(element: Element) -> str:
    markup = f"#{string(element.text)}"
    for inner in element.iter_elements(TEXT_STYLES):
        markup = call(TEXT_STYLES[inner.tag], content(markup))
    return markup


def space(css: str | None) -> str:
    length = re.search(r"-?[\d.]+(em|pt|cm|mm|in)", css or "")
    return call("h", length[0]) if length else ""


def operator(element: Element) -> str:
    sign = element.text
    if sign in INVISIBLE:
        return space(element.attr("lspace"))
    markup = call("symbol", string(sign)) if len(sign) == 1 else call("math.op", string(sign))
    if size := re.fullmatch(r"[\d.]+em", element.attr("minsize") or ""):
        return call("math.stretch", content(markup), size=size[0])
    if element.attr("stretchy") == "true":
        return call("math.mid", content(markup))
    # Typst spaces operators as TeX does, save where braces have made one an ordinary symbol.
    if element.attr("rspace") == "0" and (element.attr("lspace") == "0" or sign == ","):
        return ordinary(markup)
    return markup


def ordinary(markup: str) -> str:
    return call("math.class", '"normal"', content(markup))


def is_fenced(element: Element) -> bool:
    """Whether this row came from \\left and \\right."""
    inside = children(element)
    return len(inside) > 2 and all(
        end.tag == "mo" and end.attr("stretchy") != "false" for end in (inside[0], inside[-1])
    )


def scripted(element: Element) -> str:
    base, *scripts = children(element)
    if "accent" in element.attrs or "accentunder" in element.attrs:
        mark = scripts[0].text
        if function := WIDE_MARKS.get((element.tag, mark)):
            return call(f"math.{function}", one(base))
        return call("math.accent", one(base), string(mark.translate(COMBINING)))
    places = dict(zip(SCRIPTS[element.tag], map(one, scripts), strict=True))
    if "t" in places or "b" in places:
        movable = base.text in "∑∏⋃⋂" and base.attr("movablelimits") != "false"
        limits = call("math.limits", one(base), inline=boolean(not movable))
        return call("math.attach", content(limits), **places)
    return call("math.attach", one(base), **places)


def table(element: Element) -> str:
    rows = [array([cell(entry) for entry in children(line)]) for line in children(element)]
    return call("aligned", *rows, display=boolean(element.attr("displaystyle") == "true"))


def cell(element: Element) -> str:
    """A cell for `aligned` in book.typ, from the CSS that math-core puts on it."""
    style = element.attr("style") or ""
    side = re.search(r"text-align: (left|right)", style)
    return record(
        body=content(row(element)),
        align=side[1] if side else "center",
        joined=boolean("padding-left: 0" in style),
        margin=boolean(style.startswith("width")),
        rules=array([string(edge) for edge in re.findall(r"border-(\w+):", style)]),
    )
