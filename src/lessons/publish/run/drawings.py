"""Turns a matplotlib figure into SVG, and lists the words that it prints."""

import io
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import Collection
from matplotlib.colorizer import ColorizingArtist
from matplotlib.colors import same_color
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.table import Table
from matplotlib.text import Text

from lessons.publish.result import Output

MOST_MARKS = 3000  # Past this many dots or shapes, an artist is stored as pixels.
SAVING: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "lessons",
    "svg.image_inline": True,
}
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])


def picture(figure: Figure) -> Output:
    # An author's own background colour stays; plain white gives way to the page's.
    grounds = [figure.patch, *(axes.patch for axes in figure.axes)]
    for patch in grounds:
        if same_color(patch.get_facecolor(), "white"):
            patch.set_facecolor("none")
    artists = list(_contents(figure))
    for artist in artists:
        if _marks(artist) > MOST_MARKS:
            artist.set_rasterized(True)
    labels = [text for a in artists if isinstance(a, Text) and (text := a.get_text())]
    themed = not any(map(_needs_its_colours, artists)) and not any(map(_is_painted, grounds))
    svg = io.StringIO()
    with matplotlib.rc_context(SAVING), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The reader's fonts draw the text.
        figure.savefig(svg, format="svg", dpi=150, metadata=NO_METADATA)
    return Output(kind="figure", text=svg.getvalue(), labels=labels, themed=themed)


def _contents(artist: Any) -> Iterator[Any]:
    """`artist` and all that it shows, apart from ticks, contour levels and axis names."""
    if isinstance(artist, Axis) or not artist.get_visible():
        return
    yield artist
    children = artist.get_children()
    if isinstance(artist, Table):
        children = [cell.get_text() for cell in artist.get_celld().values()]
    exempt = []
    if isinstance(artist, Axes):
        exempt = [text for c in children if isinstance(c, ContourSet) for text in c.labelTexts]
    elif isinstance(artist, Figure):
        names = {artist.get_supxlabel(), artist.get_supylabel()}
        exempt = [text for text in artist.texts if text.get_text() in names]
    for child in children:
        if child not in exempt:
            yield from _contents(child)


def _needs_its_colours(artist: Any) -> bool:
    """Pixels cannot follow the theme, a colour scale must not, and nor must words on a colour."""
    if isinstance(artist, Text):
        box = artist.get_bbox_patch()
        return box is not None and _is_painted(box) and not same_color(box.get_facecolor(), "w")
    if isinstance(artist, ContourSet):
        return artist.colors is None
    on_a_scale = isinstance(artist, ColorizingArtist) and artist.get_array() is not None
    return on_a_scale or bool(artist.get_rasterized())


def _is_painted(patch: Any) -> bool:
    return bool(patch.get_visible() and patch.get_facecolor()[3] > 0.5)


def _marks(artist: Any) -> int:
    if isinstance(artist, Collection):
        values: Any = artist.get_array()
        return max(len(artist.get_offsets()), len(artist.get_paths()), getattr(values, "size", 0))  # type: ignore[arg-type]
    if isinstance(artist, Line2D):
        points = len(artist.get_xydata())  # type: ignore[arg-type]
        return points // 10 if artist.get_marker() in ("None", "none", "", " ") else points
    return 0


def is_drawing(value: object) -> bool:
    """Is this what a plotting call returns, such as the list of lines from `plt.plot`?"""
    if type(value).__module__.startswith(("matplotlib", "mpl_toolkits", "seaborn")):
        return True
    if isinstance(value, dict):
        value = list(value.values())
    elif getattr(value, "dtype", None) == "object" and hasattr(value, "flat"):
        value = list(value.flat)
    return isinstance(value, list | tuple) and any(map(is_drawing, value[:5]))
