"""Which earlier blocks a block needs. This file also runs in the browser."""

from collections.abc import Sequence
from typing import TypedDict

from lessons.publish.browser.names import EVERYTHING

# State that no name holds is given a name that no code can use.
SETTINGS = "<settings>"  # such as how NumPy prints; every block depends on them
RANDOM = "<random>"  # the generators behind `random.random()` and `np.random.rand()`
FILE = "file:"  # followed by a path


class Effects(TypedDict):
    """How a block touches what the page's blocks share."""

    reads: list[str]
    deferred: list[str]  # read whenever a function that it defines is called
    sets: list[str]  # replaced outright, so that their earlier values no longer matter
    changes: list[str]  # replaced or altered in place


class Step(TypedDict):
    """A block, as the browser gets it."""

    block: int  # its index in Page.blocks
    code: str
    effects: Effects
    raises: bool
    check: str | None  # if it is the starter of a graded exercise


def needs(block: Effects, earlier: Sequence[Effects]) -> list[int]:
    """The positions in `earlier` of the blocks to run, in order, before `block`."""
    # A function looks its names up when it is called, which may be in any later block. Which
    # functions matter is known only once the blocks are, so go round until no more turn up.
    needed: list[int] = []
    while (more := _look_back(block, earlier, needed)) != needed:
        needed = more
    return needed


def _look_back(block: Effects, earlier: Sequence[Effects], known: list[int]) -> list[int]:
    def reads(effects: Effects, position: int) -> set[str]:
        may_call = [index for index in known if index < position and effects["reads"]]
        deferred = (earlier[index]["deferred"] for index in may_call)
        return {SETTINGS, *effects["reads"]}.union(*deferred)

    wanted = reads(block, len(earlier))
    needed = []
    for position, effects in reversed(list(enumerate(earlier))):
        changes = set(effects["changes"])
        if wanted & changes or EVERYTHING in wanted | changes:
            needed.append(position)
            wanted = (wanted - set(effects["sets"])) | reads(effects, position)
    return needed[::-1]
