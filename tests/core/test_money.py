import pytest
from django.core.exceptions import ValidationError
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from tables.core.money import format_money, parse_money

READ = {
    500: [
        *("5", " 5 € ", "€5", "5,-", "EUR 5", "5€", "€ 5", "5 Euro", "5 euros", "5eur", "5,- €"),
        *("5.-", "5,--", "5,–", "5.", "5,", "5.00", "5,0", "05", "+5", "+€5", "€+5", "5\n", "\t5"),
        *("5\u00a0€", "5\u202f€", "\ufeff5", "\u200e5\u200b", "５", "٥"),
        *("5 chips", "5Chips", "5\u00a0CHIPS", "5 chip", "Chips 5"),
    ],
    550: ["5,50", "5.5", "5.50", "5,5", "€5,50", "5.50 EUR", "５，５", "٥٫٥"],
    525: ["5.25"],  # An amount, though no bet: the table refuses it.
    50: [".5", ",50", "0.5", "0,50 €"],
    1: ["0.01"],
    1999: ["19.99"],
    1000_00: ["1000", "1 000", "1'000", "1’000", "1.000,00", "1,000.00", "1.000,-", "1\u202f000"],
    1234567_50: ["1.234.567,5", "1,234,567.50"],
}
REFUSED = {
    "Enter an amount": ["", "  ", "\u200b"],
    "more than zero": ["0", "0,00", "0,-", "€0"],
    "negative": ["-5", "−5", "– 5", "-€5", "€-5", "-5,50 €"],
    "two ways": ["1.000", "1,000", "5,500", "€1.000", "100.000 €"],
    "two decimal places": ["0.555", "5.5555", "1000.000"],
    "too large": ["9" * 13, "9" * 5000],
    "not an amount": [
        *("NaN", "inf", "1e3", "0x10", "1_000", "five", "$5", "5 USD", "€", ".", ",-", "5 5"),
        *("5,5,5", "1.00.000", "1.000.00", "5²", "5½", "5%", "5-", "5\x00", "€5€", "2+3"),
    ],
}


def cases(table):
    return [pytest.param(text, key, id=ascii(text[:20])) for key in table for text in table[key]]


@pytest.mark.parametrize(("typed", "cents"), cases(READ))
def test_an_amount_reads_the_same_in_both_languages(typed, cents):
    for language in ("en", "de"):
        with translation.override(language):
            assert parse_money(typed) == cents


@pytest.mark.parametrize(("typed", "cause"), cases(REFUSED))
def test_a_refusal_names_the_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        parse_money(typed)
    with translation.override("de"), pytest.raises(ValidationError):
        parse_money(typed)


@pytest.mark.parametrize(
    ("cents", "options", "english", "german"),
    [
        (5, {}, "€0.05", "0,05 €"),
        (1234567_50, {}, "€1,234,567.50", "1.234.567,50 €"),
        (-750, {}, "−€7.50", "−7,50 €"),
        (500, {"short": True}, "€5", "5 €"),
        (550, {"short": True, "signed": True}, "+€5.50", "+5,50 €"),
        (0, {"signed": True}, "€0.00", "0,00 €"),
    ],
)
def test_money_is_written_in_the_local_form(cents, options, english, german):
    assert format_money(cents, **options) == english
    with translation.override("de"):
        assert format_money(cents, **options) == german.replace(" ", "\u00a0")


@given(st.integers(1, 10**14 - 1), st.sampled_from(["en", "de"]), st.booleans())
def test_an_amount_copied_from_a_page_reads_back(cents, language, signed):
    with translation.override(language):
        written = format_money(cents, signed=signed)
    assert parse_money(written) == cents


@given(st.text() | st.text("0159.,-+ '€e"))
def test_any_text_is_a_positive_amount_or_a_refusal(typed):
    try:
        assert parse_money(typed) > 0
    except ValidationError as error:
        assert error.messages[0]
