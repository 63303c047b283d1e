"""Numbers that follow the knobs.

Five knobs have too many settings to compute ahead. So a drawing function is not given a knob's
value but a `Sum` that stands for it. Arithmetic on a `Sum` records how much of each knob goes
into the result, and the page needs only to multiply and add.
"""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array: TypeAlias = NDArray[np.float64]
Numbers: TypeAlias = "ArrayLike | Sum | Sequence[float | Sum]"
Settings: TypeAlias = Mapping[str, float]

FIXED = ""
"""The name of the term that no knob multiplies."""

# Text carries a live number as JSON between two of these. Unicode keeps it for such private use.
_FENCE = "\ufdd0"

_REFLECTED = {
    "add": "__radd__",
    "subtract": "__rsub__",
    "multiply": "__rmul__",
    "less": "__gt__",
    "greater": "__lt__",
}


class Reading:
    """One number that follows the knobs. It can be written in an f-string, or compared."""

    def describe(self) -> dict[str, Any]:
        raise NotImplementedError

    def __format__(self, spec: str) -> str:
        form = re.fullmatch(r"(\+ ?)?\.(\d)f", spec)
        if not form:
            raise ValueError(f"Write a knob's number with a format such as :.2f, not :{spec}")
        return _fenced({"number": self.describe(), "plus": form[1] or "", "places": int(form[2])})

    def __lt__(self, limit: float) -> "Condition":
        return Condition([{"number": self.describe(), "side": -1, "limit": float(limit)}])

    def __gt__(self, limit: float) -> "Condition":
        return Condition([{"number": self.describe(), "side": 1, "limit": float(limit)}])


class Sum(Reading):
    """A number, or a row of numbers, that is a weighted sum of the knobs."""

    def __init__(self, terms: Mapping[str, ArrayLike]) -> None:
        self.terms = {name: np.array(term, float, ndmin=1) for name, term in terms.items()}
        for term in self.terms.values():
            if term.ndim > 1:
                raise ValueError(f"Give a number or a row of numbers, not a {term.shape} table.")
            if not np.isfinite(term).all():
                raise ValueError("A widget cannot draw a missing or infinite number.")

    @staticmethod
    def of(numbers: Numbers) -> "Sum":
        """Turn plain numbers, or a list with sums among its items, into one `Sum`."""
        if isinstance(numbers, Sum):
            return numbers
        if isinstance(numbers, list | tuple) and any(isinstance(n, Sum) for n in numbers):
            places = np.eye(len(numbers))
            return sum(
                (Sum.of(item) * place for item, place in zip(numbers, places, strict=True)),
                start=Sum.of(0),
            )
        return Sum({FIXED: np.asarray(numbers, float)})

    @property
    def knobs(self) -> set[str]:
        return self.terms.keys() - {FIXED}

    @property
    def size(self) -> int:
        return int(np.broadcast_shapes(*(term.shape for term in self.terms.values()))[0])

    def at(self, settings: Settings) -> Array:
        """Work the sum out for one setting of the knobs."""
        weights = {FIXED: 1.0, **settings}
        return np.asarray(sum(weights[name] * term for name, term in self.terms.items()))

    def row(self, place: int) -> "Sum":
        """One of the numbers."""
        return Sum({name: np.broadcast_to(t, self.size)[place] for name, t in self.terms.items()})

    def describe(self) -> dict[str, Any]:
        if self.size != 1:
            raise ValueError(f"Only one number can be written or compared, not {self.size}.")
        return {"sum": {name: term.tolist() for name, term in self.terms.items()}}

    def __add__(self, other: Numbers) -> "Sum":
        terms = dict(self.terms)
        for name, term in Sum.of(other).terms.items():
            terms[name] = terms.get(name, 0) + term
        return Sum(terms)

    def __mul__(self, factor: ArrayLike) -> "Sum":
        if isinstance(factor, Sum):
            self._refuse()
        return Sum({name: term * np.asarray(factor) for name, term in self.terms.items()})

    def __truediv__(self, divisor: ArrayLike) -> "Sum":
        if isinstance(divisor, Sum):
            self._refuse()
        return self.__mul__(1 / np.asarray(divisor))

    def __neg__(self) -> "Sum":
        return self * -1

    def __sub__(self, other: Numbers) -> "Sum":
        return self + -Sum.of(other)

    def __rsub__(self, other: Numbers) -> "Sum":
        return -self + other

    def _refuse(self, *_: object) -> NoReturn:
        raise TypeError(
            "A Knob can only be added, subtracted, or multiplied or divided by plain numbers. "
            "For anything else, use a Slider."
        )

    def __array_ufunc__(self, function: np.ufunc, _: str, *inputs: Any, **options: Any) -> Any:
        """NumPy comes here with `array * knob`, and with `np.sin(knob)`."""
        reflected = _REFLECTED.get(function.__name__)
        if reflected is None or options or inputs[-1] is not self:
            self._refuse()
        return getattr(self, reflected)(inputs[0])

    def __array__(self, *_: object, **__: object) -> NoReturn:
        self._refuse()

    __radd__ = __add__
    __rmul__ = __mul__
    __pow__ = __rpow__ = __rtruediv__ = __abs__ = __float__ = __bool__ = _refuse


def follow(function: Callable[[Array], ArrayLike], knobs: Sequence[Sum]) -> Sum:
    """Run ordinary code on the knobs, provided that its answer is a weighted sum of them.

    `function` takes an array with a value for each knob. Turning up one at a time shows what
    each adds, and one more setting checks that those effects do simply add up.
    """
    fixed = np.ravel(function(np.zeros(len(knobs))))
    effects = np.array([np.ravel(function(unit)) - fixed for unit in np.eye(len(knobs))])
    trial = -np.sqrt(np.arange(len(knobs)) + 2)
    if not np.allclose(np.ravel(function(trial)), fixed + trial @ effects):
        raise ValueError("This function is not a weighted sum of its knobs. Use Sliders for it.")
    terms = (knob * effect for knob, effect in zip(knobs, effects.round(12), strict=True))
    return sum(terms, start=Sum.of(fixed))


@dataclass(frozen=True)
class _MeanSquare(Reading):
    misses: Sum

    def describe(self) -> dict[str, Any]:
        terms = {name: term.tolist() for name, term in self.misses.terms.items()}
        return {"sum": terms, "squared": True}


def mean_square(misses: Numbers) -> Reading:
    """The error: the mean of the squares of some misses that follow the knobs."""
    return _MeanSquare(Sum.of(misses))


@dataclass(frozen=True)
class Condition:
    """A comparison that follows the knobs. Join two with ``&``."""

    tests: list[dict[str, Any]]

    def __and__(self, other: "Condition") -> "Condition":
        return Condition(self.tests + other.tests)

    def __bool__(self) -> NoReturn:
        raise TypeError("`if` and `and` cannot see a Knob's value. Use when(...) or &.")


def when(condition: Condition, yes: str, no: str) -> str:
    """Text that reads `yes` while the condition holds, and `no` otherwise."""
    return _fenced({"tests": condition.tests, "yes": parts(yes), "no": parts(no)})


def parts(text: str) -> list[Any]:
    """Split text into plain words and descriptions of what follows the knobs."""
    pieces = enumerate(text.split(_FENCE))
    return [json.loads(piece) if place % 2 else piece for place, piece in pieces if piece]


def written(text: str, settings: Settings) -> str:
    """The text as it reads for one setting of the knobs."""

    def value(number: dict[str, Any]) -> float:
        values = Sum(number["sum"]).at(settings)
        return float(np.mean(values**2) if number.get("squared") else values[0])

    def write(part: Any) -> str:
        if isinstance(part, str):
            return part
        if "tests" in part:
            holds = all(t["side"] * (value(t["number"]) - t["limit"]) > 0 for t in part["tests"])
            return "".join(map(write, part["yes" if holds else "no"]))
        number = round(value(part["number"]), part["places"])
        sign = "−" + part["plus"][1:] if number < 0 else part["plus"]
        return f"{sign}{abs(number):.{part['places']}f}"

    return "".join(map(write, parts(text)))


def _fenced(description: dict[str, Any]) -> str:
    return _FENCE + json.dumps(description) + _FENCE
