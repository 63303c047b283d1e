"""Chapter 8: a fit, a reversal and a leak in the Palmer penguins."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from lessons.figures.pebbles import strew
from lessons.figures.style import ERROR, MODEL, STONE, panel, panels, styled

Numbers = NDArray[np.float64]
Names = NDArray[np.str_]


def _stick(axes: Axes, x: Numbers, predictions: Numbers, colour: str = MODEL) -> None:
    """Draw straight-line predictions from one end of the data to the other."""
    ends = [x.argmin(), x.argmax()]
    axes.plot(x[ends], predictions[ends], color=colour, lw=3)


def _by_species(axes: Axes, x: Numbers, y: Numbers, species: Names) -> None:
    """Give each species its own marker, with a key above the graph."""
    looks = [("o", STONE, 0), ("^", "none", 0.9), ("x", STONE, 1.2)]
    for name, (marker, fill, rim) in zip(np.unique(species), looks, strict=True):
        own = species == name
        label = name.replace("Adelie", "Adélie")
        axes.plot(x[own], y[own], marker, color=STONE, mfc=fill, mew=rim, ms=5, label=label)
    axes.legend(ncols=3, loc="lower left", bbox_to_anchor=(0, 1), borderpad=0, borderaxespad=0.2)


@styled
def mass_by_flipper(flipper: Numbers, mass: Numbers, predictions: Numbers) -> Figure:
    """One pebble for each bird, and the stick through them."""
    figure, axes = panel(2.9, left=0.8)
    strew(axes, flipper, mass, size=6)
    _stick(axes, flipper, predictions)
    axes.set(xlabel="Flipper length (mm)", ylabel="Mass (g)")
    return figure


@styled
def bill_reversal(
    length: Numbers, depth: Numbers, species: Names, together: Numbers, apart: Numbers
) -> Figure:
    """The predictions of bill depth made without species, above those made with it."""
    figure, (above, below) = panels([2.1, 2.1], gap=1.2)
    strew(above, length, depth, size=6)
    _stick(above, length, together)
    above.set_title("All birds together")

    _by_species(below, length, depth, species)
    for name in np.unique(species):
        _stick(below, length[species == name], apart[species == name])
    below.set_title("The same birds, by species", pad=26)
    for axes in (above, below):
        axes.set(xlabel="Bill length (mm)", ylabel="Bill depth (mm)")
    return figure


@styled
def mass_by_row(row: Numbers, mass: Numbers, species: Names, predictions: Numbers) -> Figure:
    """Mass against each bird's place in the file, and the stick that is fooled by it."""
    figure, axes = panel(2.7, left=0.8, top=0.4)
    _by_species(axes, row, mass, species)
    _stick(axes, row, predictions, ERROR)
    axes.set(xlabel="Row in the file", ylabel="Mass (g)")
    return figure
