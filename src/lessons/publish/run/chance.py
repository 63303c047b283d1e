"""Notices random numbers that no seed decided."""

import functools
import os
import random
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import bit_generator

from lessons.publish.run.libraries import is_loading


def before(owner: object, name: str, notice: Callable[..., None]) -> None:
    """From now on, call `notice` with the same arguments before each call of `owner.name`."""
    original = getattr(owner, name)

    @functools.wraps(original)
    def wrapped(*args: Any, **options: Any) -> Any:
        notice(*args, **options)
        return original(*args, **options)

    setattr(owner, name, wrapped)


class Chance:
    def __init__(self) -> None:
        self.uses = 0
        # Each shared generator that has no seed yet, and the state that it must still be in.
        self.unseeded: dict[Any, object] = {}

    def start(self) -> None:
        before(os, "urandom", self._use)
        before(random, "_urandom", self._use)
        vars(bit_generator)["randbits"] = self._numpy_entropy
        for shared in (random, np.random):
            self.unseeded[shared] = _state(shared)
            before(shared, "seed", functools.partial(self._seeding, shared))

    def was_used(self) -> bool:
        return self.uses > 0 or any(_state(shared) != was for shared, was in self.unseeded.items())

    def _use(self, *_: object) -> None:
        self.uses += not is_loading()

    def _seeding(self, shared: Any, /, *args: object, **options: object) -> None:
        drawn = shared in self.unseeded and self.unseeded.pop(shared) != _state(shared)
        if drawn or all(seed is None for seed in (*args, *options.values())):
            self._use()

    def _numpy_entropy(self, bits: int) -> int:
        """`RandomState(seed)` asks for entropy too, but throws it away before it returns.

        Every request counts as a use, by way of `urandom`. It is taken back if the number is
        freed while the caller is still at the very instruction that asked for it.
        """
        chance, caller = self, sys._getframe(1)
        instruction = caller.f_lasti
        if caller.f_globals.get("__name__") == "numpy.random._pickle":
            return 0  # A copy of a generator is being made, and its state is about to be set.

        class Entropy(int):
            def __del__(self) -> None:
                if sys._getframe().f_back is caller and caller.f_lasti == instruction:
                    chance.uses -= not is_loading()

        return Entropy(random.SystemRandom().getrandbits(bits))


def _state(shared: Any) -> object:
    if shared is random:
        return random.getstate()
    return [np.asarray(part).tolist() for part in shared.get_state()]
