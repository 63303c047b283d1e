"""What running a page gives. All of it is JSON, so that it can be cached."""

from typing import Literal, NotRequired, TypedDict


class Output(TypedDict):
    kind: Literal["text", "error", "html", "figure"]
    text: str  # for a figure, its SVG in the colours it was drawn in
    labels: NotRequired[list[str]]  # what a figure prints, apart from ticks and axis names
    themed: NotRequired[bool]  # whether its colours may change to suit the dark theme
    widget: NotRequired[str]  # HTML that takes a figure's place when scripts are on
    assets: NotRequired[dict[str, str]]  # scripts and styles that the widget needs, by file name


class Ran(TypedDict):
    """One block."""

    outputs: list[Output]
    source: NotRequired[str]  # the listing that its `source` option names
    effects: NotRequired[dict[str, list[str]]]  # what it did to the namespace, for the browser


class Value(TypedDict, total=False):
    """One claim: its numbers, its truth, or why it has neither."""

    numbers: list[str]
    truth: bool
    detail: str  # the names in a comparison, with their values
    error: str


class Failure(TypedDict):
    line: int
    message: str


class Result(TypedDict):
    blocks: list[Ran]  # in step with Page.blocks, up to any that stopped the page
    values: list[Value]  # likewise with Page.claims, less those that are `given`
    failures: list[Failure]
    inputs: dict[str, str]  # fingerprints of all that the page looked at
    written: list[str]
    cacheable: bool
