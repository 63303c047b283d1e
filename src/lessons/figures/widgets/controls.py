"""What the reader can move. Each `Slider`, `Choice` and `Tick` multiplies the frames."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Slider:
    """Slides through `values`. With `play`, it also gets Play and Step buttons."""

    label: str
    values: Sequence[float] | NDArray[Any]
    show: str | Callable[[Any], str] = "{:g}"
    start: float | None = None
    play: bool = False

    def __post_init__(self) -> None:
        if np.ndim(self.values) != 1:
            raise TypeError(
                f"The slider {self.label!r} takes a list of all its values, such as "
                "range(11) or np.linspace(0, 10, 21), not its two ends."
            )
        if len(self.values) < 2:
            raise ValueError(f"The slider {self.label!r} needs at least two values.")

    def describe(self) -> dict[str, Any]:
        write = self.show.format if isinstance(self.show, str) else self.show
        values = np.asarray(self.values, float)
        matches = np.isclose(values, values[0] if self.start is None else self.start, atol=1e-12)
        if not matches.any():
            raise ValueError(f"The slider {self.label!r} has no value {self.start} to start at.")
        return {
            "options": [write(value) for value in self.values],
            "values": values.round(12).tolist(),
            "start": int(matches.argmax()),
            "play": self.play,
        }


@dataclass(frozen=True)
class Choice:
    """One of a few named `options`, each with the value that it stands for. The first is on."""

    label: str
    options: Mapping[str, Any]

    def __post_init__(self) -> None:
        if not isinstance(self.options, Mapping) or len(self.options) < 2:
            raise ValueError(f"The choice {self.label!r} needs a dict of at least two options.")

    @property
    def values(self) -> Sequence[Any]:
        return list(self.options.values())

    def describe(self) -> dict[str, Any]:
        return {"options": list(self.options), "start": 0}


@dataclass(frozen=True)
class Tick:
    """A tick box: True or False."""

    label: str
    start: bool = False
    values = (False, True)

    def describe(self) -> dict[str, Any]:
        return {"options": ["off", "on"], "start": int(self.start)}


@dataclass(frozen=True)
class Knob:
    """Moves freely and adds no frames, but arrives as a `Sum`. Hidden in frames that ignore it."""

    label: str
    low: float
    high: float
    step: float
    start: float = 0

    def __post_init__(self) -> None:
        if not 0 < self.step <= self.high - self.low:
            raise ValueError(f"The knob {self.label!r} needs room for a step from low to high.")
        if not self.low <= self.start <= self.high:
            raise ValueError(
                f"The knob {self.label!r} starts at {self.start}, "
                f"outside {self.low} to {self.high}."
            )

    def describe(self) -> dict[str, Any]:
        places = len(np.format_float_positional(self.step, precision=9).partition(".")[2])
        numbers = {name: float(getattr(self, name)) for name in ("low", "high", "step", "start")}
        return {**numbers, "places": places}


Control = Slider | Choice | Tick | Knob
