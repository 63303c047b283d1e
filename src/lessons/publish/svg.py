"""Fits matplotlib's SVG for life inside a web page, in either theme."""

import colorsys
import re

from lessons.publish.result import Output

GROUND, INK = (0x1E, 0x21, 0x29), (0xE2, 0xE4, 0xE9)  # of Material's dark theme
UNDESCRIBED = "A figure drawn by the code"  # the alt text when the author gives none
WORDS = re.compile(r">([^<]*)(?=</text>|</tspan>)")
COLOUR = re.compile(r"(fill: |stroke: )(#[0-9a-f]{6})")
REFERENCE = re.compile(r'(href="#|url\(#)([\w-]+)')
NEEDLESS = [
    (re.compile(r"<defs>\s*<style.*?</defs>|<!--.*?-->", re.DOTALL), ""),
    (re.compile(r"\s*\n\s*"), " "),
    (re.compile(r"> <"), "><"),
    (re.compile(r"(\d\d\.\d\d)\d+(?=[ \")])"), r"\1"),  # places, to a hundredth of a point
    # The reader may not have matplotlib's font, and the page's own looks better anyway.
    (re.compile(r"font-family: 'DejaVu Sans'(?:, [^;\"]*)?"), "font-family: inherit"),
]


def inline_svg(picture: Output, name: str) -> str:
    """`name` keeps this picture's ids apart from the others on its page."""
    svg = picture["text"]
    parts = WORDS.split(svg[svg.index("<svg") :].rstrip())
    markup = ">\0".join(parts[::2])  # The figure's words sit out, so that nothing alters them.
    for pattern, replacement in NEEDLESS:
        markup = pattern.sub(replacement, markup)

    # Rename the ids that something refers to, and drop the rest.
    used = dict.fromkeys(old for _, old in REFERENCE.findall(markup))
    ids = {old: f"{name}-{number}" for number, old in enumerate(used)}
    markup = REFERENCE.sub(lambda m: m[1] + ids[m[2]], markup)
    markup = re.sub(r' id="([^"]*)"', lambda m: f' id="{ids[m[1]]}"' if m[1] in ids else "", markup)

    width = re.findall(r'width="([\d.]+pt)"', markup)[0]
    style = f"fill: #000000; --width: {width}" + ("" if picture["themed"] else "; background: #fff")
    root = f'<svg id="{name}" aria-hidden="true" style="{style}"'
    markup = root + markup.removeprefix("<svg")

    # A colour that changes with the theme becomes a variable, which only the dark theme sets.
    colours = sorted({colour for _, colour in COLOUR.findall(markup)})
    dark = {colour: _for_dark(colour) if picture["themed"] else colour for colour in colours}
    twins = ""
    for colour in (colour for colour in colours if dark[colour] != colour):
        markup = markup.replace(f": {colour}", f": var(--c{colour[1:]}, {colour})")
        twins += f"--c{colour[1:]}: {dark[colour]};"
    sheet = f"<style>@media screen {{[data-md-color-scheme=slate] #{name} {{{twins}}}}}</style>"

    parts[::2] = markup.replace(">", f">{sheet}", 1).split("\0")
    return "".join(parts)


def _for_dark(colour: str) -> str:
    """Greys trade places, and a colour too dark to see is lifted."""
    channels = list(bytes.fromhex(colour[1:]))
    if max(channels) - min(channels) < 16:
        light = sum(channels) / 765
        channels = [
            round(ink + (ground - ink) * light) for ink, ground in zip(INK, GROUND, strict=True)
        ]
    else:
        hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in channels))
        while _luminance(channels) < 0.145:  # a contrast of 3 to 1 with the ground
            lightness += 0.02
            channels = [round(c * 255) for c in colorsys.hls_to_rgb(hue, lightness, saturation)]
    return f"#{bytes(channels).hex()}"


def _luminance(channels: list[int]) -> float:
    shares = (0.2126, 0.7152, 0.0722)
    return float(sum(share * (c / 255) ** 2.2 for share, c in zip(shares, channels, strict=True)))
