"""Which blocks offer Run, and what the build publishes for them."""

import base64
import gzip
import html
import json
import re
import textwrap

import pytest
from support import Course, contents

SECRET = "not for the readers"


def page(*blocks):
    return "# Page\n\n" + "\n\n".join(f"```python\n{code}\n```" for code in blocks)


DRAW = "import matplotlib.pyplot as plt\nplt.plot(x)"
EXERCISE = (
    "#| exercise: starter\ny = 0",
    "#| exercise: check\nassert y == 1",
    "#| exercise: answer\ny = x[0]",
)
# Each page, and the blocks of it that should offer Run.
PAGES = {
    "plain": (page("x = [1]", "#| echo: false\ny = 2", "#| eval: false\nz", "x, y"), [0, 3]),
    "draws": (page("x = [1]", DRAW, "print(x)"), [0, 2]),
    "drawing-sets-it": (page("x = [1]", f"y = 2\n{DRAW}", "y", "x", "y = 3\ny"), [0, 3, 4]),
    "drawing-alters-it": (page("x = [1]", f"same = x\nsame.append(2)\n{DRAW}", "x"), [0]),
    "mixed-set-up": (
        page("import numpy as np\nimport matplotlib.pyplot as plt\nx = np.ones(2)", "x", "plt.cm"),
        [1],
    ),
    "library": (page("import yaml\nx = yaml.safe_load('1')", "x", "2"), [2]),
    "lazy-import": (page("def f():\n    import yaml", "f()", "2"), [2]),
    "figures-package": (page("from lessons import figures", "from lessons import model"), [1]),
    "listing": (page("#| source: lessons.model.predict", "1"), [1]),
    "table": (
        page("class T:\n    def _repr_html_(self):\n        return 'a'\nT()", "T.__name__"),
        [1],
    ),
    "process": (
        page("import os\nos.system('exit 0')", "import os\nos.listdir('.') and 1", "1"),
        [2],
    ),
    "helper": (page("import tidy", "import untidy", "open('open.csv').read()"), [0, 2]),
    "outside": (page("x = len(open('../outside.txt').read())", "x", "1"), [2]),
    "excluded": (page("len(open('private.csv').read())", "len(open('.env').read())", "1"), [2]),
    "linked": (page("len(open('link.txt').read())", "1"), [1]),
    "reads-a-page": (page("len(open('prose.md').read())", "1"), [1]),
    "answer-needs-a-drawing": (
        page(f"x = [1]\n{DRAW}")
        + "\n\n!!! exercise\n"
        + textwrap.indent(page(*EXERCISE).removeprefix("# Page\n"), "    "),
        [],
    ),
    "prose": (f"# Only words\n\n<!-- {SECRET} -->", []),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory, fetched_runtime):
    files = {f"{name}.md": text for name, (text, _) in PAGES.items()}
    files |= {"tidy.py": "import numpy", "untidy.py": "import yaml", "open.csv": "1,2"}
    files |= {"private.csv": SECRET, ".env": SECRET}
    config = {"exclude_docs": "private.csv"}
    made = Course(tmp_path_factory.mktemp("what-runs"), files, config, run_in_browser=True)
    (made.root / "outside.txt").write_text(SECRET)
    (made.docs / "link.txt").symlink_to(made.root / "outside.txt")
    made.build()
    return made


@pytest.mark.parametrize("name", PAGES)
def test_run_is_offered_only_where_it_will_work(course, name):
    found = re.search('data-settings="(.*?)"', (course.site / f"{name}.html").read_text("utf-8"))
    offered = json.loads(html.unescape(found[1]))["blocks"] if found else []
    assert offered == PAGES[name][1]


def test_nothing_private_is_bundled(course):
    scripts = (course.site / "assets/lessons/run").glob("[pl]*-*.js")
    bundles = [gzip.decompress(base64.b64decode(p.read_text().split('"')[1])) for p in scripts]
    assert any(b"/docs/open.csv" in bundle for bundle in bundles)
    for bundle in bundles:
        assert SECRET.encode() not in bundle
        assert str(course.root).encode() not in bundle


def test_a_page_with_nothing_to_run_loads_nothing(course):
    assert "lessons/run" not in (course.site / "prose.html").read_text("utf-8")


def test_the_runtime_comes_with_its_licences(course):
    [licences] = course.site.glob("assets/lessons/run/*/LICENCES.txt")
    text = licences.read_text("utf-8")
    for words in ("Mozilla Public License", "Python Software Foundation", "NumPy Developers"):
        assert words in text
    assert "Redistribution and use in source and binary forms" in text


def test_a_second_cold_build_gives_the_same_bytes(course):
    first = contents(course.site)
    (course.root / ".cache").rename(course.root / "old-cache")
    course.build()
    assert contents(course.site) == first
