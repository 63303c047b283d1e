"""The whole job in one call: pick columns by name, scale them, and walk downhill."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from lessons.checks import Array, as_column
from lessons.descent import Descent, descend
from lessons.model import predict
from lessons.scaling import Scale, range_scale
from lessons.table import Table


@dataclass(frozen=True)
class Model:
    """A trained weighted sum: the factors that it reads, their scale, and how it was learned."""

    factors: list[str]
    scale: Scale
    descent: Descent

    @property
    def weights(self) -> dict[str, float]:
        """The baseline and each factor's weight, by name, on the common scale."""
        return self._named(self.descent.weights)

    @property
    def raw_weights(self) -> dict[str, float]:
        """The same model in each column's own units, such as points for each year of age."""
        return self._named(self.scale.raw_weights(self.descent.weights))

    def inputs(self, table: Table) -> Array:
        """The table's factors, put on the scale of the training rows."""
        return self.scale.apply(table[self.factors])

    def predict(self, table: Table) -> Array:
        """One prediction for each row of the table."""
        return predict(self.descent.weights, self.inputs(table))

    def after(self, passes: int) -> "Model":
        """The model as it stood after this many passes."""
        path, errors = self.descent.path, self.descent.errors
        if not 0 <= passes < len(path):
            raise ValueError(f"Choose from 0 to {len(path) - 1} passes, not {passes}.")
        return replace(self, descent=Descent(path[: passes + 1], errors[: passes + 1]))

    def _named(self, weights: Array) -> dict[str, float]:
        return dict(zip(["baseline", *self.factors], weights.tolist(), strict=True))


def train(
    table: Table,
    factors: Sequence[str],
    target: str,
    *,
    passes: int,
    step_size: float = 0.15,
    guesses: Mapping[str, float] | None = None,
    scaling: Callable[[Array], Scale] = range_scale,
    batches: int = 1,
) -> Model:
    """Learn to predict the `target` column from the `factors` columns.

    `guesses` gives starting weights by name, on the common scale. The others start at zero.
    """
    factors = [factors] if isinstance(factors, str) else list(factors)
    names, guesses = ["baseline", *factors], guesses or {}
    if not factors or len(set(names)) < len(names) or target in factors:
        raise ValueError(f"Give one or more factors, each once, and not {target!r} or 'baseline'.")
    if strangers := set(guesses) - {"baseline", *table.columns}:
        raise ValueError(f"There is a guess for {min(strangers)!r}, but no such column.")
    inputs, truth = table[factors], as_column(table[target], f"column {target!r}")
    scale = scaling(inputs)
    start = [guesses.get(name, 0) for name in names]
    descent = descend(
        scale.apply(inputs), truth, start=start, step_size=step_size, passes=passes, batches=batches
    )
    return Model(factors, scale, descent)
