"""Turn frames into the JSON that widgets.js reads. Whatever frames share is stored once."""

import json
import math
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from matplotlib.colors import to_hex, to_rgb

from lessons.figures.widgets.frames import Frame
from lessons.figures.widgets.marks import Axis, Dots, Handle, Label, Mark, Plot
from lessons.figures.widgets.sums import Condition, Numbers, Sum, parts

MOST_BYTES = 1_000_000

_POINTER = Sum({"pointer x": 1}), Sum({"pointer y": 1})
_LOOKS = ("opacity", "width", "dashed", "hollow", "trail", "align", "bold")


def as_json(value: Any) -> str:
    """JSON that is safe inside a script element."""
    text = json.dumps(value, separators=(",", ":"), default=np.generic.item)
    return text.replace("<", "\\u003c")


class Packer:
    """Packs one widget's frames. In its output, ``{"@": 3}`` stands for ``shared[3]``."""

    def __init__(self, movable: Collection[str]) -> None:
        self._movable = movable
        self._places: dict[str, int] = {}
        self._bytes = 0
        self._knobs_seen: set[str] = set()
        self.shared: list[Any] = []

    def frame(self, frame: Frame) -> Any:
        self._knobs_seen = set()
        met = frame.met
        packed = {
            "plots": [self._plot(plot) for plot in frame.plots],
            "readouts": [[name, self._text(text)] for name, text in frame.readouts.items()],
            "note": self._text(frame.note),
            "met": self._live(met.tests) if isinstance(met, Condition) else bool(met),
            "buttons": [
                self._share([button.label, [self._moves(stop) for stop in button.stops]])
                for button in frame.buttons
            ],
        }
        return self._share(packed | {"knobs": sorted(self._knobs_seen)})

    def _share(self, value: Any) -> Any:
        text = as_json(value)
        if len(text) < 30:
            return value
        if text not in self._places:
            self._bytes += len(text)
            if self._bytes > MOST_BYTES:
                raise ValueError(
                    f"This widget needs more than {MOST_BYTES:,} bytes. "
                    "Give its sliders fewer values, or its marks fewer points."
                )
            self._places[text] = len(self.shared)
            self.shared.append(value)
        return {"@": self._places[text]}

    def _plot(self, plot: Plot) -> Any:
        axes = {
            "x": _axis(plot.x),
            "y": _axis(plot.y),
            "height": plot.height,
            "sameScale": plot.same_scale,
        }
        marks = [self._mark(mark, plot) for mark in plot.marks]
        return self._share({"axes": self._share(axes), "marks": marks})

    def _mark(self, mark: Mark, plot: Plot) -> Any:
        look = {name: getattr(mark, name) for name in _LOOKS if hasattr(mark, name)}
        look |= {"kind": type(mark).__name__, "colours": [_css(c) for c in mark.colours]}
        if isinstance(mark, Dots):
            look["sizes"] = np.round(np.atleast_1d(mark.size), 1).tolist()
        packed = {"look": self._share(look), "count": mark.count}
        for name, place in mark.places.items():
            packed[name] = self._sum(place, plot.x if name.startswith("x") else plot.y)
        if isinstance(mark, Label):
            packed["text"] = self._text(mark.text)
        if isinstance(mark, Handle):
            packed["moves"] = self._moves(mark.moves(*_POINTER))
        if any(place.knobs for place in mark.places.values()):
            packed["live"] = True
        return self._share(packed)

    def _moves(self, moves: Mapping[str, Numbers]) -> Any:
        for name in moves:
            if name not in self._movable:
                raise ValueError(f"There is no Slider or Knob called {name!r} to move.")
        return {name: self._sum(Sum.of(value)) for name, value in moves.items()}

    def _sum(self, numbers: Sum, axis: Axis | None = None) -> Any:
        """Keep seven figures, or for a fixed place on an axis only as many as a screen shows."""
        self._knobs_seen |= numbers.knobs
        terms = numbers.terms
        if axis and not numbers.knobs:
            places = math.ceil(math.log10(1500 / (axis.high - axis.low)))
            terms = {name: term.round(places) for name, term in terms.items()}
        return {
            name: self._share([_short(number) for number in term.tolist()])
            for name, term in terms.items()
        }

    def _text(self, text: str) -> Any:
        return self._share(self._live(parts(text)))

    def _live(self, value: Any) -> Any:
        """Pack the sums inside a description of text or of a condition."""
        if isinstance(value, list):
            return [self._live(item) for item in value]
        if isinstance(value, dict):
            return {
                key: self._sum(Sum(item)) if key == "sum" else self._live(item)
                for key, item in value.items()
            }
        return value


def _short(number: float) -> float:
    return int(number) if number.is_integer() and abs(number) < 1e15 else float(f"{number:.7g}")


def _axis(axis: Axis) -> dict[str, Any]:
    ticks = list(axis.named_ticks().items())
    return {
        "label": axis.label,
        "low": axis.low,
        "high": axis.high,
        "ticks": ticks,
        "grid": axis.ticks is None,
    }


def _css(colour: str) -> str:
    """On the dark theme, a pure grey flips and any other colour is lightened a little."""
    red, green, blue = to_rgb(colour)
    if red == green == blue:
        return f"color-mix(in srgb,var(--paper) {red:.0%},var(--ink))"
    return f"color-mix(in srgb,{to_hex(colour)},#fff var(--lift))"
