"""Everything that the reader sees for one setting of the controls."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lessons.figures.widgets.marks import Plot
from lessons.figures.widgets.sums import Condition, Numbers


@dataclass(frozen=True)
class Button:
    """Takes the controls through `stops`. A knob in a stop means its value at the press."""

    label: str
    stops: Sequence[Mapping[str, Numbers]]

    def __post_init__(self) -> None:
        if not self.stops or not all(isinstance(stop, Mapping) for stop in self.stops):
            raise ValueError(f"The button {self.label!r} needs a list of dicts of settings.")


@dataclass(frozen=True)
class Frame:
    """Plots, named results, a note in words, and whether the widget's goal is met."""

    plots: Sequence[Plot]
    readouts: Mapping[str, str] = field(default_factory=dict)
    note: str = ""
    met: bool | Condition = False
    buttons: Sequence[Button] = ()

    def __post_init__(self) -> None:
        listed = isinstance(self.plots, Sequence) and self.plots
        if not listed or not all(isinstance(plot, Plot) for plot in self.plots):
            raise TypeError("A Frame takes a list of plots, such as Frame([plot]).")
        for name, text in self.readouts.items():
            if not isinstance(text, str):
                raise TypeError(f'The readout {name!r} must be text, such as f"{{value:.1f}}".')
