import os
import random

import pytest
from pages import block, run_files

from lessons.publish.cache import Cache
from lessons.publish.runner import software_version


def write(path, text):
    """Change a file's content, and keep its date, as a quick or a careless edit can."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    os.utime(path, (10**9, 10**9))


PATH = "from pathlib import Path\n"
# The page's code, the files before, the files after (None is gone), and what it prints then.
CHANGES = {
    "csv": ("open('a.csv').read()", {"a.csv": "1"}, {"a.csv": "2"}, "'2'"),
    "numpy": ("import numpy\nint(numpy.loadtxt('../a'))", {"../a": "1"}, {"../a": "2"}, "2"),
    "pandas": ("import pandas\nlen(pandas.read_csv('a'))", {"a": "x\n1"}, {"a": "x\n1\n2"}, "2"),
    "helper": ("import h\nh.n", {"h.py": "n = 1"}, {"h.py": "n = 2"}, "2"),
    "helper's helper": (
        "from h import n\nn",
        {"h/__init__.py": "from .i import n", "h/i.py": "n = 1"},
        {"h/i.py": "n = 2"},
        "2",
    ),
    "module that appears": (
        "try: from h import n\nexcept ImportError: n = 1\nn",
        {},
        {"h.py": "n = 2"},
        "2",
    ),
    "module that hides another": (
        "import wave\nhasattr(wave, 'n')",
        {},
        {"wave.py": "n=1"},
        "True",
    ),
    "glob": (PATH + "len(list(Path().glob('**/*.csv')))", {"d/a.csv": ""}, {"d/b.csv": ""}, "2"),
    "listdir": ("import os\nlen(os.listdir('d'))", {"d/a": "", "d/b": ""}, {"d/b": None}, "1"),
    "folder made sure of": (
        "import os\nos.makedirs('d', exist_ok=True)\nlen(os.listdir('d'))",
        {"d/a": ""},
        {"d/b": ""},
        "2",
    ),
    "exists": (PATH + "Path('a').exists()", {}, {"a": ""}, "True"),
    "isfile": ("import os\nos.path.isfile('a')", {"a": ""}, {"a": None}, "False"),
    "failed open": ("try: t = open('a').read()\nexcept OSError: t = 1\nt", {}, {"a": "2"}, "'2'"),
    "what it wrote": (PATH + "Path('out').write_text('abc')", {}, {"out": None}, "3"),
}
UNKNOWABLE = {
    "subprocess": "import subprocess, sys\nsubprocess.run([sys.executable, '-V'])",
    "database": "import sqlite3\nsqlite3.connect('a.db').execute('select 1').fetchall()",
    "date": "import datetime\ndatetime.date.today()",
    "size": PATH + "Path('page.md').stat().st_size",
    "unseeded generator": "import numpy as np\nnp.random.default_rng().random()",
    "unseeded numpy": "import numpy as np\nx = np.random.rand()\nnp.random.seed(1)",
    "unseeded RandomState": "import numpy as np\nnp.random.RandomState(None).rand()",
    "uuid": "import uuid\nuuid.uuid4()",
    "unseeded random": "import random\nrandom.random()",
    "counter": PATH + "p = Path('n')\np.write_text(p.read_text() + 'x' if p.exists() else '')",
    "compiled library": "import typst",
    "failure": "1 / 0",
}
KNOWABLE = {
    "seeded": "import numpy as np, random\nrandom.seed(1); np.random.seed(1)\n"
    "random.random(), np.random.rand(), np.random.default_rng(1).random()",
    "RandomState": "import numpy as np\nnp.random.RandomState(1).rand()",
    "copied": "import copy, numpy as np\ncopy.deepcopy(np.random.default_rng(1)).random()",
    "scipy": "from scipy import stats\nstats.norm.cdf(1)",
    "figure": "import matplotlib.pyplot as plt\nplt.plot([1]); plt.title('$x^2$')",
    "temporary file": "import tempfile\nwith tempfile.TemporaryFile() as f: f.write(b'x')",
    "log": "print('ran', file=open('log', 'a'))",
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Every case run cold, after an edit to the prose, and after its own change."""
    root = tmp_path_factory.mktemp("cache")
    cache = Cache(root / "cache", software_version())
    codes = {name: case[0] for name, case in CHANGES.items()} | UNKNOWABLE | KNOWABLE
    paths = {name: root / str(n) / "docs" / "page.md" for n, name in enumerate(codes)}

    def run(prose, state=None):
        for name, path in paths.items():
            write(path, prose + block(codes[name]))
            for file, text in (CHANGES[name][state] if state and name in CHANGES else {}).items():
                (path.parent / file).unlink() if text is None else write(path.parent / file, text)
        return run_files(paths, cache)

    return run("", 1), run("New words.\n\n"), run("", 2)


@pytest.mark.parametrize("name", CHANGES)
def test_a_page_reruns_when_what_it_looked_at_changes_and_only_then(runs, name):
    assert [run[name].reran for run in runs] == [True, False, True]
    assert runs[2][name].printed == CHANGES[name][3]


@pytest.mark.parametrize("name", UNKNOWABLE)
def test_a_page_with_unknown_inputs_always_runs(runs, name):
    assert [run[name].reran for run in runs] == [True, True, True]


@pytest.mark.parametrize("name", KNOWABLE)
def test_an_ordinary_page_runs_once(runs, name):
    assert runs[0][name].errors == []
    assert [run[name].reran for run in runs] == [True, False, False]


def test_an_environment_variable_is_an_input_but_is_not_stored(tmp_path, monkeypatch):
    cache, paths = Cache(tmp_path / "cache", ""), {"a": tmp_path / "a.md"}
    write(paths["a"], block("import os\nlen(os.getenv('LESSON_WORD'))"))
    for word in ("hunter2", "swordfish"):
        monkeypatch.setenv("LESSON_WORD", word)
        assert run_files(paths, cache)["a"].printed == str(len(word))
        assert not any(word in entry.read_text() for entry in cache.folder.iterdir())


def test_installing_a_library_changes_the_version(tmp_path, monkeypatch):
    monkeypatch.setattr("site.getsitepackages", lambda: [str(tmp_path)])
    (tmp_path / "thing-1.0.dist-info").mkdir()
    before = software_version()
    (tmp_path / "thing-1.0.dist-info").rename(tmp_path / "thing-1.1.dist-info")
    assert software_version() != before


@pytest.mark.parametrize(
    "damage", [lambda b: b[:-3], lambda b: b.replace(b"82", b"83"), lambda _: b"\xff"]
)
def test_a_damaged_entry_is_ignored(tmp_path, damage):
    cache = Cache(tmp_path, "")
    cache.put({"accuracy": 82}, "key")
    assert cache.get("key") == {"accuracy": 82}
    (entry,) = cache.folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.get("key") is None


def test_after_any_edits_the_cached_run_equals_a_cold_one(tmp_path):
    choose = random.Random(0).choice
    cache = Cache(tmp_path / "cache", "")
    folders = [tmp_path / str(number) for number in range(8)]
    terms = ["h.n", "int(open('a').read())", "len(glob.glob('*.csv'))", "os.path.exists('b.csv')"]

    def edit(folder, kind):
        n = choose(range(3))
        if kind == "page":
            code = f"import glob, os, h\nx = {choose(terms)} + {choose(terms)}\nx"
            write(folder / "p.md", block(code) + f"{n}<!--= x + {choose([0, 1])} -->")
        elif kind == "prose":
            write(folder / "p.md", "Words.\n\n" + (folder / "p.md").read_text())
        elif kind == "remove":
            (folder / choose(["b.csv", "c.csv", "a"])).unlink(missing_ok=True)
        else:
            write(folder / kind, f"n = {n}" if kind == "h.py" else str(n))

    for folder in folders:
        for kind in ("page", "h.py", "a"):
            edit(folder, kind)
    paths, reused = {folder: folder / "p.md" for folder in folders}, 0
    for _ in range(6):
        cached, cold = run_files(paths, cache), run_files(paths)
        for folder in folders:
            assert cached[folder].outputs == cold[folder].outputs
            assert cached[folder].errors == cold[folder].errors
            reused += not cached[folder].reran
            edit(folder, choose(["page", "prose", "remove", "h.py", "a", "b.csv", "c.csv"]))
    assert reused
