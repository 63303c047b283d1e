"""Fits matplotlib's SVG for life inside a web page, in either theme."""

import colorsys
import re

GROUND, INK = (0x1E, 0x21, 0x29), (0xE2, 0xE4, 0xE9)  # of Material's dark theme
MANY_COLOURS = 24  # More than this is a colour scale, whose colours must keep their order.
TAG = re.compile(r"<[^>]+>")
COLOUR = re.compile(r"(?<=fill: )#[0-9a-f]{6}|(?<=stroke: )#[0-9a-f]{6}")
TEXT = re.compile(r"(<text.*?</text>)", re.DOTALL)


def inline_svg(svg: str, name: str) -> str:
    """`name` keeps this picture's ids apart from the others on its page."""
    svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg[svg.index("<svg") :], count=1, flags=re.S)
    colours = sorted({"#000000", *COLOUR.findall(svg)})
    dark = {colour: _for_dark(colour, len(colours) > MANY_COLOURS) for colour in colours}
    dark = {colour: twin for colour, twin in dark.items() if twin != colour}
    used = {
        found: f"{name}-{n}"
        for n, found in enumerate(dict.fromkeys(re.findall(r'(?:href="|url\()#([\w-]+)', svg)))
    }

    def themed(colour: str) -> str:
        return f"var(--c{colour[1:]},{colour})" if colour in dark else colour

    def tidy(match: re.Match[str]) -> str:
        tag = re.sub(r"\s+", " ", match[0])
        tag = re.sub(r' id="([^"]*)"', lambda m: f' id="{used[m[1]]}"' if m[1] in used else "", tag)
        tag = re.sub(r'(href="#|url\(#)([\w-]+)', lambda m: m[1] + used[m[2]], tag)
        if "scale(" not in tag and "matrix(" not in tag and "opacity" not in tag[-40:]:
            tag = re.sub(r"(\d\.\d\d)\d+", r"\1", tag)
        tag = re.sub(
            r"font-family: [^;\"]*sans-serif|font-family: 'DejaVu Sans'(?=[;\"])",
            "font-family: inherit",
            tag,
        )
        return COLOUR.sub(lambda m: themed(m[0]), tag)

    svg = TAG.sub(tidy, svg)
    svg = "".join(
        part if part.startswith("<text") else re.sub(r">\s+|\s+<", lambda m: m[0].strip(), part)
        for part in TEXT.split(svg)
    )
    width = re.search(r'width="([\d.]+)pt"', svg)
    style = f"fill:{themed('#000000')};--width:{width[1] if width else 460}pt"
    twins = ";".join(f"--c{colour[1:]}:{twin}" for colour, twin in dark.items())
    sheet = f"<style>@media screen{{[data-md-color-scheme=slate] #{name}{{{twins}}}}}</style>"
    opening, _, rest = svg.partition(">")
    return f'{opening} id="{name}" aria-hidden="true" style="{style}">{sheet}{rest}'.strip()


def _for_dark(colour: str, is_scale: bool) -> str:
    """Greys trade places, and a colour too dark to see is lifted."""
    channels = list(bytes.fromhex(colour[1:]))
    if max(channels) - min(channels) < 16:
        light = sum(channels) / 765
        channels = [
            round(ink + (ground - ink) * light) for ink, ground in zip(INK, GROUND, strict=True)
        ]
    elif not is_scale:
        hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in channels))
        while _luminance(channels) < 0.145:  # a contrast of 3 to 1 with the ground
            lightness += 0.02
            channels = [round(c * 255) for c in colorsys.hls_to_rgb(hue, lightness, saturation)]
    return f"#{bytes(channels).hex()}"


def _luminance(channels: list[int]) -> float:
    shares = (0.2126, 0.7152, 0.0722)
    return float(sum(share * (c / 255) ** 2.2 for share, c in zip(shares, channels, strict=True)))
