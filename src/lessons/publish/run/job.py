"""What the build sends to the process that runs a page, and the limits it runs under."""

from typing import Literal, TypedDict

from lessons.publish.result import Failure, Result

MOST_TEXT = 1_000_000  # bytes that one block may print
MOST_OUTPUT = 20_000_000  # characters of figures and tables from one block
TOO_MUCH_TEXT = f"this block printed more than {MOST_TEXT:,} bytes"


class Step(TypedDict):
    kind: Literal["block", "value", "truth"]
    code: str
    line: int
    options: dict[str, str]


class Job(TypedDict):
    path: str
    timeout: float
    effects: bool  # whether to record what each block does to the namespace
    steps: list[Step]


def blank_result(*failures: Failure) -> Result:
    return Result(
        blocks=[], values=[], failures=list(failures), inputs={}, written=[], cacheable=False
    )
