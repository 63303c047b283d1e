"""`%load_ext lessons.publish.jupyter`: figures and graded exercises in a chapter's notebook."""

from typing import Any

from lessons.publish.run.execute import describe, execute, grade, scratch_copy, shown

CELL = "your code"


def load_ipython_extension(shell: Any) -> None:
    # Without this, a Figure that was made without pyplot shows only as a line of text.
    shell.run_line_magic("matplotlib", "inline")
    checks: dict[str, str] = {}

    def check(name: str, code: str) -> None:
        """Keep the check for the exercise of this name."""
        checks[name] = code

    def exercise(name: str, code: str) -> None:
        """Run an attempt apart from the chapter's own variables, and say how it did."""
        if name not in checks:
            print("Run the folded cell just above this one first: it holds the check.")
            return
        own = shell.user_ns.keys() - shell.user_ns_hidden.keys()
        scratch = scratch_copy({key: shell.user_ns[key] for key in own}) | {"__name__": "__main__"}
        try:
            # The cell's first line is the %%exercise one.
            if text := shown(execute(code, scratch, CELL, line=2)):
                print(text)
        except Exception as error:
            line, message = describe(error, CELL)
            print(f"Not yet. Line {line}: {message}")
        else:
            hint = grade(checks[name], scratch, "the check")
            print("That's right." if hint is None else f"Not yet. {hint}")

    shell.register_magic_function(check, "cell")
    shell.register_magic_function(exercise, "cell")
