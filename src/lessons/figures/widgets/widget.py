"""A widget: controls, a function that draws a frame for each setting of them, and a task."""

import inspect
import io
import itertools
import math
from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any

from matplotlib.figure import Figure

from lessons.figures.style import MODEL, PAPER, UNSEEN
from lessons.figures.widgets.controls import Control, Knob, Slider
from lessons.figures.widgets.frames import Frame
from lessons.figures.widgets.packing import Packer, as_json
from lessons.figures.widgets.picture import picture
from lessons.figures.widgets.sums import Condition, Sum

MOST_FRAMES = 2_000


class Widget:
    """Something to play with. End a block with one to put it on the page.

    `draw` is called once for each setting of the controls, with one argument for each, by name.
    `task` gives the reader a goal, and `success` is shown in a frame whose `met` is true.
    """

    def __init__(
        self,
        draw: Callable[..., Frame],
        controls: Mapping[str, Control],
        *,
        task: str = "",
        success: str = "",
    ) -> None:
        _check(draw, controls)
        self.controls, self.task, self.success = controls, task, success
        self._draw = draw
        self._knobs = {name: c for name, c in controls.items() if isinstance(c, Knob)}
        self._stepped = {name: c for name, c in controls.items() if not isinstance(c, Knob)}

        count = math.prod(len(control.values) for control in self._stepped.values())
        if count > MOST_FRAMES:
            raise ValueError(
                f"These controls have {count:,} settings between them, and a widget can hold "
                f"{MOST_FRAMES:,}. Give the sliders fewer values."
            )
        self._data = self._pack()

    def frame(self, **values: Any) -> Frame:
        """The frame for these values of the controls. Any left out are where they start."""
        starts = {name: c.values[c.describe()["start"]] for name, c in self._stepped.items()}
        return self._frame(starts | values)

    def figure(self) -> Figure:
        """The widget at rest, as a still picture."""
        return picture(self.frame(), {name: knob.start for name, knob in self._knobs.items()})

    def _frame(self, values: Mapping[str, Any]) -> Frame:
        frame = self._draw(**{name: Sum({name: 1}) for name in self._knobs}, **values)
        if not isinstance(frame, Frame):
            raise TypeError(f"A widget's function must return a Frame, not {type(frame).__name__}.")
        return frame

    def _pack(self) -> str:
        controls = [
            {"name": name, "kind": type(control).__name__, "label": control.label}
            | control.describe()
            for name, control in self.controls.items()
        ]
        packer = Packer([n for n, c in self.controls.items() if isinstance(c, Slider | Knob)])
        frames, reachable = [], False
        for values in itertools.product(*(control.values for control in self._stepped.values())):
            frame = self._frame(dict(zip(self._stepped, values, strict=True)))
            reachable |= isinstance(frame.met, Condition) or bool(frame.met)
            frames.append(packer.frame(frame))
        if self.task and not reachable:
            raise ValueError("Nobody could finish this task: `met` is false in every frame.")
        words = {"task": self.task, "success": self.success}
        return as_json(words | {"controls": controls, "shared": packer.shared, "frames": frames})

    def _lessons_widget_(self) -> dict[str, Any]:
        html = (
            f'<div class="widget screen-only" style="--accent:{MODEL};--met:{UNSEEN}" hidden>'
            f'<script type="application/json">{self._data}</script></div>'
        )
        folder = files(__package__)
        assets = {n: (folder / n).read_text("utf-8") for n in ("widgets.js", "widgets.css")}
        return {"figure": self.figure(), "html": html, "assets": assets}

    def _repr_png_(self) -> bytes:
        image = io.BytesIO()
        self.figure().savefig(image, format="png", dpi=110, facecolor=PAPER)
        return image.getvalue()


def _check(draw: Callable[..., Frame], controls: Mapping[str, Control]) -> None:
    named = isinstance(controls, Mapping) and controls
    if not named or not all(isinstance(control, Control) for control in controls.values()):
        raise TypeError('Give a widget a dict of controls, such as {"mass": Slider(...)}.')
    try:
        inspect.signature(draw).bind(**controls)
    except TypeError as error:
        raise TypeError(
            f"A widget's function takes one argument for each control ({', '.join(controls)}): "
            f"{error}."
        ) from None
