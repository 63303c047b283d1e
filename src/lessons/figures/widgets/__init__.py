"""Things to play with: the course's seven widgets, and the kit that they are made from."""

from lessons.figures.widgets.controls import Choice, Knob, Slider, Tick
from lessons.figures.widgets.frames import Button, Frame
from lessons.figures.widgets.lab import knob_lab
from lessons.figures.widgets.marks import (
    Axis,
    Boxes,
    Dots,
    Handle,
    Label,
    Line,
    Plot,
    Segments,
    Shape,
)
from lessons.figures.widgets.patients import queue, switchboard, weighted_sum
from lessons.figures.widgets.sticks import descent, stick, valley
from lessons.figures.widgets.sums import follow, mean_square, when
from lessons.figures.widgets.widget import Widget

__all__ = [
    "Axis",
    "Boxes",
    "Button",
    "Choice",
    "Dots",
    "Frame",
    "Handle",
    "Knob",
    "Label",
    "Line",
    "Plot",
    "Segments",
    "Shape",
    "Slider",
    "Tick",
    "Widget",
    "descent",
    "follow",
    "knob_lab",
    "mean_square",
    "queue",
    "stick",
    "switchboard",
    "valley",
    "weighted_sum",
    "when",
]
