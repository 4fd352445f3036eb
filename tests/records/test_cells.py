import pytest

from scorekeeper.files.spreadsheets.write_csv import as_text

CONVERTED = [
    *("May 5", "5 May", "Jan-20", "Sept 2026", "5th June", "1. März", "5 de mayo", "5月5日"),
    *("True", "FALSE", "Wahr", "5 PM", "12:30", "1/2", "2026-12-18T20:00", "Fri 5 May"),
    *("£5", "5 €", "(5.5)", "5%", "1e5", "kr 5", "=1+1", "＝A1", "@x", "-x", "+A"),
]
LEFT_ALONE = ["May", "Nan", "Ann", "Player 1", "P1", "A1", "Mary 2", "Julia 5", "R2D2", "Truest"]


@pytest.mark.parametrize("name", CONVERTED)
def test_a_name_that_a_spreadsheet_would_run_or_convert_gets_an_apostrophe(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", LEFT_ALONE)
def test_any_other_name_is_written_as_it_is(name):
    assert as_text(name) == name
