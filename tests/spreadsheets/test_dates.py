"""Dates among a title's words, and games that would wrongly be dated today."""

from datetime import date

import pytest

from tests.spreadsheets.sheets import as_card, as_list, changed

OTHER = changed(as_card(), B1="Cy", C1="Di", B2=3, B14=184)


def dates(games):
    return [game["date"] for game in games]


@pytest.mark.parametrize("rows", [as_card(), as_list()], ids=["card", "list"])
@pytest.mark.parametrize(
    "title",
    [
        "Yahtzee 25 Mar 2025",
        "Yacht (25 March 2025)",
        "Games night, March 25th, 2025",
        "At the cabin on the 25th of March, 2025",
        "Cabin 2025-03-25",
        "Cabin 3/25/2025",
        "Cabin 25/3-25",
    ],
)
def test_a_title_gives_its_date(sheet, title, rows):
    assert dates(sheet.imported([[title], *rows])) == ["2025-03-25"]


def test_a_stated_date_outranks_one_in_passing(sheet):
    rows = [["Date: 1 Jan 2025"], *as_card(), ["Printed on 25 March 2025"]]
    assert dates(sheet.imported(rows)) == ["2025-01-01"]


@pytest.mark.parametrize("title", ["Easter Monday 21 April", "Rematch, April 21st", "Rematch 21/4"])
def test_a_day_without_its_year_takes_neither_the_date_above_nor_today(sheet, title):
    rows = [["Easter 19 April 2025"], *as_card(), [title], *OTHER]
    assert f'cell A16: "{title}" is not a' in sheet.refusal(rows)


@pytest.mark.parametrize(
    "title", ["Page 1/2", "Round 3/13", "Season 2025", "Mary's 40th", "2 June"]
)
def test_a_lone_card_without_a_whole_date_is_of_today(sheet, title):
    assert dates(sheet.imported([[title], *as_card()])) == [date.today().isoformat()]
    assert "has no date" not in sheet.notes


def test_an_undated_game_among_dated_ones_is_named(sheet):
    found = sheet.imported([["New Year"], *as_card(), ["Date: 19 April 2025"], *OTHER])
    assert dates(found) == [date.today().isoformat(), "2025-04-19"]
    assert "edit 1 --date DATE" in sheet.notes
    assert "edit 2" not in sheet.notes
