"""What a frame shows: plots, and the marks on them. Sizes are in pixels on a phone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Literal

import numpy as np
from matplotlib.colors import is_color_like
from matplotlib.ticker import MaxNLocator

from lessons.figures.style import INK, MODEL
from lessons.figures.widgets.sums import Numbers, Sum


@dataclass
class Mark:
    x: Numbers
    y: Numbers
    _: KW_ONLY
    colour: str | Sequence[str] = MODEL
    opacity: float = 1

    def __post_init__(self) -> None:
        kind = type(self).__name__
        names = [field.name for field in fields(self) if field.name in ("x", "y", "x2", "y2")]
        self.places = {name: Sum.of(getattr(self, name)) for name in names}
        self.colours = [self.colour] if isinstance(self.colour, str) else list(self.colour)
        for colour in self.colours:
            if not is_color_like(colour):
                raise ValueError(f"{kind}: {colour!r} is not a colour.")
        lengths = self._lengths()
        if len(set(lengths.values()) - {1}) > 1:
            listed = ", ".join(f"{name} has {length}" for name, length in lengths.items())
            raise ValueError(f"{kind} needs rows of one length, but {listed}.")
        self.count = np.broadcast_shapes(*lengths.values())[0]

    def _lengths(self) -> dict[str, int]:
        if len(self.colours) != 1 and not isinstance(self, Dots):
            raise ValueError(f"{type(self).__name__} takes one colour.")
        return {name: place.size for name, place in self.places.items()}


@dataclass(kw_only=True)
class Line(Mark):
    """A line through the points."""

    width: float = 2.5
    dashed: bool = False


@dataclass
class Shape(Mark):
    """The filled area inside the points."""


@dataclass(kw_only=True)
class Dots(Mark):
    """A dot at each point. With `trail`, each leaves a streak as a knob moves it."""

    size: float | Sequence[float] = 8
    hollow: bool = False
    trail: bool = False

    def _lengths(self) -> dict[str, int]:
        return super()._lengths() | {"size": np.size(self.size), "colour": len(self.colours)}


@dataclass
class Segments(Mark):
    """A separate stroke from each (x, y) to its (x2, y2)."""

    x2: Numbers
    y2: Numbers
    _: KW_ONLY
    width: float = 1


@dataclass
class Boxes(Mark):
    """A filled box from each corner (x, y) to the opposite one, (x2, y2)."""

    x2: Numbers
    y2: Numbers


@dataclass
class Label(Mark):
    """Words at one point."""

    text: str
    _: KW_ONLY
    colour: str = INK
    align: Literal["left", "center", "right"] = "center"
    bold: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.count != 1 or not isinstance(self.text, str):
            raise ValueError("Label takes one x, one y and one string.")
        if self.align not in ("left", "center", "right"):
            raise ValueError(f"Label aligns left, center or right, not {self.align!r}.")


@dataclass
class Handle(Mark):
    """A grip to drag. `moves(x, y)` says what to set the controls to for a pointer there."""

    moves: Callable[[Sum, Sum], Mapping[str, Numbers]]


@dataclass(frozen=True)
class Axis:
    """An axis with fixed ends. `ticks` maps places to their names; ``{}`` hides the axis."""

    label: str
    low: float
    high: float
    ticks: Mapping[float, str] | None = None

    def __post_init__(self) -> None:
        if not 0 < self.high - self.low < np.inf:
            raise ValueError(f"The axis {self.label!r} cannot run from {self.low} to {self.high}.")

    def named_ticks(self) -> Mapping[float, str]:
        if self.ticks is not None:
            return self.ticks
        found = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(self.low, self.high)
        places = [round(float(place), 12) + 0.0 for place in found]
        return {p: f"{p:g}".replace("-", "−") for p in places if self.low <= p <= self.high}


@dataclass(frozen=True)
class Plot:
    """One graph. Later marks cover earlier ones, and all are cut off at the ends of the axes."""

    marks: Sequence[Mark]
    x: Axis
    y: Axis
    height: float = 240
    same_scale: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.marks, Sequence) or not all(isinstance(m, Mark) for m in self.marks):
            raise TypeError("A Plot takes a list of marks, such as [Line(x, y), Dots(x, y)].")
        if not (isinstance(self.x, Axis) and isinstance(self.y, Axis)):
            raise TypeError('A Plot takes two axes, such as Axis("Time (s)", 0, 10).')
