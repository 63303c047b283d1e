from decimal import ROUND_HALF_EVEN, Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lessons.publish.numerals import agrees, read_numbers


@pytest.mark.parametrize(
    ("typed", "value", "step"),
    [
        ("82%", "0.82", "0.01"),
        ("82 %", "0.82", "0.01"),
        ("82**%", "0.82", "0.01"),
        (r"82\%", "0.82", "0.01"),
        ("7.6 per cent", "0.076", "0.001"),
        ("Eighty-two percent", "0.82", "0.01"),
        ("0.058", "0.058", "0.001"),
        (".5", "0.5", "0.1"),
        ("1.350", "1.35", "0.001"),
        ("1,234,567.8", "1234567.8", "0.1"),
        ("1{,}000", "1000", "1"),
        (r"10\,000", "10000", "1"),
        ("10\u202f000", "10000", "1"),
        ("−5780.83", "-5780.83", "0.01"),
        ("-3", "-3", "1"),
        ("–3", "-3", "1"),
        ("&minus;3", "-3", "1"),
        ("−£5", "-5", "1"),
        ("minus two", "-2", "1"),
        ("100 million", "1e8", "1e6"),
        ("1.5 billion", "1.5e9", "1e8"),
        ("10 thousand", "1e4", "1e3"),
        ("ten thousand", "1e4", "1e3"),
        ("a hundred", "100", "1"),
        ("two hundred and fourteen", "214", "1"),
        ("one thousand, two hundred", "1200", "1"),
        ("three point five", "3.5", "0.1"),
        ("twenty-first", "21", "1"),
        ("tenth", "10", "1"),
        ("3rd", "3", "1"),
        ("1.2e-3", "0.0012", "0.0001"),
        (r"1.2 \times 10^{5}", "120000", "10000"),
        ("3 × 10⁻²", "0.03", "0.01"),
        ("10^8", "1e8", "1"),
        ("100⁴", "1e8", "1"),
    ],
)
def test_a_number_is_read_whole(typed, value, step):
    (number,) = read_numbers(f"It is {typed} today.")
    assert (number.text, number.value, number.step) == (typed, Decimal(value), Decimal(step))


@pytest.mark.parametrize(
    "typed",
    [
        *("1,5", "0,058", "1.234,5", "12,34,567", "1 000", "3/4", "10:30", "1.2.3", "2½", "1'000"),
        *(r"\frac{1}{2}", "two and a half", "two thirds", "a tenth", "one hundredth", "3 dozen"),
        *("half a million", "nineteen eighty", "1e99999", "9" * 300),
    ],
)
def test_an_ambiguous_form_is_never_read_in_part(typed):
    (number,) = read_numbers(f"It is {typed} today.")
    assert (number.text, number.value) == (typed, None)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("ages 1-80", [1, 80]),
        ("79%–84%", [Decimal("0.79"), Decimal("0.84")]),
        ("7 - 3", [7, 3]),
        ("w = - 3", [-3]),
        ("someone often attends CC0 and x_1", []),
        ("ten seconds", [10]),
    ],
)
def test_what_surrounds_a_number(text, values):
    assert [number.value for number in read_numbers(text)] == values


@given(
    value=st.decimals(-(10**9), 10**9, places=6),
    places=st.integers(0, 4),
    commas=st.sampled_from(["", ","]),
    minus=st.sampled_from("-−"),
    suffix=st.sampled_from([("", 1), ("%", Decimal("0.01")), (" million", 10**6)]),
)
def test_a_rounded_value_agrees_and_its_neighbours_do_not(value, places, commas, minus, suffix):
    last_place = Decimal(1).scaleb(-places)
    rounded = value.quantize(last_place, ROUND_HALF_EVEN)

    def agrees_with(shown):
        (number,) = read_numbers(f" {shown:{commas}f}{suffix[0]} ".replace("-", minus))
        return agrees(number, value * suffix[1])

    assert agrees_with(rounded)
    for neighbour in (rounded - last_place, rounded + last_place):
        assert agrees_with(neighbour) == (abs(neighbour - value) * 2 == last_place)


@given(
    st.lists(st.sampled_from([*"0159.,-−%e^ {}\\", "one", "ten ", " million", "th"])).map("".join)
)
def test_any_text_gives_numbers_in_order(text):
    position = 0
    for number in read_numbers(text):
        assert position <= number.start < number.end
        assert text[number.start : number.end] == number.text
        position = number.end
