"""Dates among a title's words, and games that would wrongly be dated today."""

from datetime import date

import pytest

from tests.spreadsheets.sheets import GAME, LABELS, as_card, as_list, changed, turned, xlsx_bytes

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
    "title", ["Page 1/2", "Round 3/13", "Season 2025", "Form v1.2.10", "Mary's 40th"]
)
def test_a_lone_card_without_a_whole_date_is_of_today(sheet, title):
    assert dates(sheet.imported([[title], *as_card()])) == [date.today().isoformat()]
    assert "has no date" not in sheet.notes


def test_an_undated_game_among_dated_ones_is_refused(sheet):
    solo = turned([["Box", *LABELS], ["Cy", 1, 2, 3, 4, 5, 6, 0, 0, 0, 0, 9, 0]])
    rows = [["New Year"], *as_card(), ["Date: 19 April 2025"], *solo]
    assert "cell B2 has no date, unlike" in sheet.refusal(rows)
    assert dates(sheet.imported(rows, "--rules classic --skip-refused")) == ["2025-04-19"]
    both = sheet.imported(rows, "--rules classic --skip-refused --date 2025-01-01")
    assert dates(both) == ["2025-04-19", "2025-01-01"]
    assert sheet.imported(rows) == both


@pytest.mark.parametrize("title", ["2 June", "League table since 1 Jan 2026"])
def test_a_lone_title_that_leaves_the_day_in_doubt_is_refused(sheet, title):
    rows = [[title], *as_card()]
    assert "or give --date" in sheet.refusal(rows)
    assert dates(sheet.imported(rows, "--rules classic --date 2025-06-02")) == ["2025-06-02"]


@pytest.mark.parametrize("remark", ["Printed 28 Dec 2026", "Next game 9 Jan 2027"])
def test_a_remark_under_a_card_is_not_its_date(sheet, remark):
    rows = [["Night of 20 Dec 2026"], *as_card(), ["Night of 21 Dec 2026"], *OTHER, [remark]]
    assert dates(sheet.imported(rows)) == ["2026-12-20", "2026-12-21"]
    assert remark in sheet.notes


def test_two_titles_with_two_dates_are_refused(sheet):
    rows = [["Night of 20 Dec 2026"], ["Club founded 3 March 1998"], *as_card()]
    assert "may not be the game's" in sheet.refusal(rows)
    assert dates(sheet.imported([["Date: 20 Dec 2026"], *rows])) == ["2026-12-20"]


def test_a_dated_line_parts_a_list_only_where_that_is_sure(sheet):
    heading, zoe, bob = as_list()
    line, again = ["Then 25 Nov 2026"], [["Zoë", 3, *zoe[2:-1], 184], ["Bob", 0, *bob[2:-1], 124]]
    assert "may start another game" in sheet.refusal([heading, zoe, line, bob])
    numbered = [["Game", *heading], [1, *zoe], line, [1, *bob]]
    assert sheet.totals(numbered) == [GAME]
    assert len(sheet.totals([heading, zoe, bob, line, *again])) == 2


def test_a_remark_among_rows_of_turns_parts_no_game(sheet):
    heading, *players = as_list()
    turns = [[it[0], heading[at], it[at]] for at in range(1, 13) for it in players]
    top = [["Night of 20 Dec 2026"], ["Player", "Category", "Points"]]
    rows = [*top, *turns[:10], ["Cy joined the club 5 Nov 2026"], *turns[10:]]
    assert sheet.totals(rows) == [GAME]
    assert dates(sheet.imported(rows)) == ["2026-12-20"]


@pytest.mark.parametrize(
    "title",
    [
        *("07 08 2019", "07082019", "Soir 07 08 2019 (2)", "Feuille07082019-1", "7_8_2019"),
        *("07-08-19", "07 08 19", "7.8.2019", "20190807", "2019 08 07", "2019-08-07", "7Aug19"),
    ],
)
def test_a_worksheet_s_name_gives_its_date_in_the_order_of_the_others(sheet, title):
    data = xlsx_bytes(**{title: as_card(), "31 12 2017": OTHER})
    assert dates(sheet.imported(data, name="all.xlsx")) == ["2019-08-07", "2017-12-31"]


def test_a_name_that_could_be_two_days_is_settled_by_a_cell_or_refused(sheet):
    assert "could be 2019-07-08 or" in sheet.refusal(xlsx_bytes(**{"07082019": as_card()}))
    data = xlsx_bytes(**{"07082019": as_card(), "Eve": [["Date: 12/31/2017"], *OTHER]})
    assert dates(sheet.imported(data)) == ["2019-07-08", "2017-12-31"]


@pytest.mark.parametrize(
    ("title", "cell", "cause"),
    [("31 02 2021", [], "is not a date"), ("28 03 2021", ["Date: 21 March 2021"], "mend either")],
)
def test_a_name_that_is_no_day_or_another_than_the_cell_s_is_refused(sheet, title, cell, cause):
    data = xlsx_bytes(**{title: [cell, *as_card()]})
    assert cause in sheet.refusal(data, "--rules classic --undated 2020-01-01")


def test_undated_dates_only_the_games_that_have_none(sheet):
    data = xlsx_bytes(**{"31 12 2017": as_card(), "Sheet2": OTHER})
    assert "--undated DATE" in sheet.refusal(data)
    games = sheet.imported(data, "--rules classic --undated 2020-01-01")
    assert dates(games) == ["2017-12-31", "2020-01-01"]
    assert sheet.imported(data, "--rules classic --undated 2021-01-01") == games
