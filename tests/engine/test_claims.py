import pytest
from pages import block, run_texts

START = block("import numpy as np\nlow, high, n = 0.79, np.float64(0.843), np.int64(12)")  # 5 lines
PLOT = "import matplotlib.pyplot as plt\nplt.plot([100, 250])\nplt.xlabel('per 1000')\n"

RIGHT = {
    "bold": "**84%**<!--= high --> and **79**%<!--= low --> and **12<!--= n -->**",
    "range": "79–84%<!--= low, high --> or 79 to 84 percent<!--= low, high -->",
    "tuple": "12 of 13<!--= n, n + 1 -->",
    "maths": r"$h = 84.3\%$<!--= high --> and $0.79<!--= low --> x + 12 y$<!--= n -->",
    "units": r"$12\,\mathrm{m\,s^{-2}}$<!--= n -->, and $-\,12$<!--= -n --> or $- 12$<!--= -n -->",
    "date": "On 2021-03-04<!-- given: the logbook -->",
    "words": "Twelve<!--= n --><!--? high > low -->",
    "ties": "82%<!--= 0.815 + 0 * n --> and 82%<!--= 0.825 + 0 * n -->",
    "given": "2<!--given--> months, ages 1–80<!-- given -->, at 10:30<!--given-->",
    "in place": "12<!--= n -->\n\n" + block("n += 1") + "13<!--= n -->",
    "caption": block(PLOT + "m = 3", fig_cap="3<!--= m --> of them", fig_alt="3<!--= m -->"),
    "label": "84%<!--= high -->\n\n" + block(PLOT + "plt.title('84%, or 84.3%; Chapter 2')"),
    "dense": block(PLOT + "plt.title('77')", check_labels="false"),
    "contours": block(PLOT + "plt.clabel(plt.contour([[10, 20], [30, 50]]))"),
}
WRONG = {
    "number": ("a\n85%<!--= high -->", [(7, "says 85%, but `high` gives 0.843 (84.3%)")]),
    "precision": ("84.0%<!--= high -->", [(6, "says 84.0%")]),
    "sign": ("−12<!--= n -->", [(6, "says −12")]),
    "percentage is a fraction": ("12%<!--= n -->", [(6, "divide by 100")]),
    "all are listed": (
        "1<!--= n -->\n2<!--= n -->\n3",
        [(6, "says 1"), (7, "says 2"), (8, "unchecked number 3")],
    ),
    "one of a range": ("78–84%<!--= low, high -->", [(6, "says 78")]),
    "half a range": ("79–84%<!--= high -->", [(6, "unchecked number 79")]),
    "too few": ("84%<!--= low, high -->", [(6, "gives 2 numbers, but 1")]),
    "false": ("better<!--? low > high -->", [(6, "low is 0.79, high is 0.843")]),
    "truthy": ("<!--? low > high, n -->", [(6, "not True or False")]),
    "nan": ("0<!--= np.nan -->", [(6, "gives nan")]),
    "bool": ("1<!--= n > 0 -->", [(6, "not a number")]),
    "array": ("1<!--= np.ones(3) -->", [(6, "not a number")]),
    "too early": ("1<!--= m -->\n\n" + block("m = 1"), [(6, "NameError")]),
    "syntax": ("1<!--= n + -->", [(6, "SyntaxError")]),
    "maths": ("\n$\\frak$", [(7, "cannot set this formula")]),
    "percent in maths": ("$84% + x$<!--= high -->", [(6, "write \\%")]),
    "title": ("84%<!--= high -->\n\n" + block(PLOT + "plt.title('85%')"), [(8, "prints 85%")]),
    "rough label": ("84%<!--= high -->\n\n" + block(PLOT + "plt.title('1')"), [(8, "prints 1 ")]),
    "legend": (block(PLOT + "plt.legend(['rate 0.5'])"), [(6, "prints 0.5")]),
    "bar label": (block(PLOT + "plt.bar_label(plt.bar([0], [7]))"), [(6, "prints 7")]),
    "caption with no figure": (block("n", fig_cap="Hi"), [(6, "draws no figure")]),
    "before a failure": (
        "1<!--= n -->\n\n" + block("1 / 0") + "2<!--= n -->",
        [(6, "says 1"), (9, "ZeroDivisionError")],
    ),
}


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    texts = {("right", name): START + text for name, text in RIGHT.items()}
    texts |= {("wrong", name): START + text for name, (text, _) in WRONG.items()}
    return run_texts(tmp_path_factory.mktemp("claims"), texts)


@pytest.mark.parametrize("name", RIGHT)
def test_a_true_page_passes(checked, name):
    assert checked["right", name].errors == []


@pytest.mark.parametrize("name", WRONG)
def test_a_false_page_fails_at_the_right_lines(checked, name):
    errors, expected = checked["wrong", name].errors, WRONG[name][1]
    assert [line for line, _ in errors] == [line for line, _ in expected], errors
    for (_, message), (_, words) in zip(errors, expected, strict=True):
        assert words in message
