"""Sheets with totals alone."""

import pytest

from tests.spreadsheets.sheets import GAME, as_card, changed, turned, xlsx_bytes

GRID = [
    ["Date", "Odile", "Bram", "Ines"],
    ["2026-03-01", 241, 197, 170],
    ["2026-03-08", 135, 260, 188],
    ["2026-03-15", 200, 210, 300],
]
GAMES = [dict(zip(GRID[0][1:], row[1:], strict=True)) for row in GRID[1:]]
either_way = pytest.mark.parametrize("laid_out", [list, turned], ids=["columns", "rows"])


def with_column(heading, *values):
    return [[*row, value] for row, value in zip(GRID, [heading, *values], strict=True)]


@either_way
@pytest.mark.parametrize("corner", ["Date", "", "Player"])
def test_the_players_may_run_either_way(sheet, laid_out, corner):
    rows = laid_out(changed(GRID, A1=corner))
    assert sheet.totals(rows) == GAMES
    assert [game["date"] for game in sheet.imported(rows)] == [row[0] for row in GRID[1:]]


@either_way
@pytest.mark.parametrize(
    "rows",
    [
        [*GRID, ["Total", 576, 667, 658]],
        [*GRID, ["", 576, 667, 658]],
        [*GRID, ["Season", 576, 667, 658], ["Average", 192, 222.3, 219.3]],
        [*GRID, ["Wins", 1, 1, 1]],
        [*GRID, ["2026-03-22", "", "-", ""]],
        with_column("Total", 608, 583, 710),
        with_column("Best", 241, 260, 300),
        with_column("Record of the night", 241, 260, 300),
        with_column("Winner", "Odile", "Bram", "Ines"),
        with_column("Venue", "Cabin", "Home", "Home"),
        with_column("Odile so far", 241, 376, 576),
        with_column("Odile avg", 241, 188, 192),
        [*GRID, ["Total 2026", 576, 667, 658]],
        [*GRID[:3], ["March total", 376, 457, 358], GRID[3], ["Total", 576, 667, 658]],
        [*GRID, ["Games", 3, 3, 3]],
        [*GRID, ["Night total", 576, 667, 658]],
        with_column("Di", "away", "DNP", "absent"),
        with_column("Pot", 10, 25, 5),
        with_column("Tavi", "", "-", 0),
    ],
    ids=lambda rows: str(rows[-1][0] if len(rows) > len(GRID) else rows[0][-1]),
)
def test_sums_remarks_and_absent_players_are_no_games_or_players(sheet, laid_out, rows):
    assert sheet.totals(laid_out(rows)) == GAMES


@pytest.mark.parametrize(
    "rows",
    [
        [["Player", "Total"], ["Zoë", 183], ["Bob", 127]],
        [["", "Score", "Place"], ["Zoë", 183, 1], ["Bob", 127, 2]],
        [["Zoë", "Bob"], [183, 127]],
        [["Box", "Zoë", "Bob"], ["Total", 183, 127]],
        [as_card()[0], *([row[0]] for row in as_card()[1:-1]), as_card()[-1]],
        [as_card()[0], *([row[0], 0, 0] for row in as_card()[1:-1]), as_card()[-1]],
    ],
)
def test_one_game_s_totals(sheet, rows):
    (game,) = sheet.games(rows)
    assert (sheet.totals(rows), game["totals_only"]) == ([GAME], True)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (changed(GRID, B2="24l"), "cell B2: This game has totals only"),
        (changed(GRID, B2="ill"), "cell B2: This game has totals only"),
        (changed(GRID, B2=2410), "cell B2"),
        (changed(GRID, B1=""), "cell B1: These points have no player's name"),
        (changed(GRID, C1="odile"), "is already in this game"),
        (with_column("Winner", "Bram", "Bram", "Ines"), "puts Bram first"),
        (with_column("Best", 222, 111, 150), '"Best" may be a heading'),
        (with_column("Who won", "Bram", "Bram", "Ines"), "puts Bram first"),
        (with_column("Sieger", "Bram", "Bram", "Ines"), "puts Bram first"),
        ([*changed(GRID, C2=297), ["Total", 576, 667, 658]], "not in all"),
        ([*with_column("High", 241, 260, 300), ["2026-03-22", 100, 120, 140, 149]], "not in all"),
        ([[*row[:3], "", row[0], row[3]] for row in GRID], "side by side"),
        ([["Date", "Player 1", "Score 1"], ["2026-03-01", "Ann", 200]], "side by side"),
        (changed(GRID, A3="2206-03-08"), "far from all the others"),
        ([*changed(GRID, B2=141), ["Wins", 1, 1, 1]], "these wins are 0"),
        ([*changed(GRID, B2=141), ["Number of wins", 1, 1, 1]], "these wins are 0"),
        (changed(GRID, B2="2.41E+02", B3="1.35E+02", B4="2.00E+02"), '"Odile" needs one total'),
        (changed(GRID, B2="#REF!", B3="#REF!", B4="#REF!"), '"Odile" needs one total'),
        ([*(row[:3] for row in changed(GRID, B2=214)), ["", 576, 667]], "not in all"),
        ([*changed(GRID, B2=141), ["Best", 241, 260, 300]], "not in all"),
        (with_column("Winning score", 241, 260, 309), "may be a heading"),
        (with_column("Champion!", "B", "B", "I"), "puts Bram first"),
        (changed(with_column("Winner", "Odile", "Bram", "Ines"), B2=""), 'puts "Odile" first'),
        (with_column("Winner", "Odile & Bram", "Bram", "Ines"), "puts Odile and Bram first"),
        (with_column("Winner", "Tie", "Bram", "Ines"), 'puts "Tie" first'),
        ([["Player", "Total"], ["Ann", 117], ["Bob", 140], ["Winner", "Ann"]], "puts Ann first"),
        ([*as_card(), ["Winner: Bob!"]], "puts Bob first"),
        ([*GRID[:3], ["March total", 367, 457, 358], GRID[3]], "not in all"),
        (with_column("Minutes", 75, 80, 90), '"Minutes" may be a heading'),
        ([["", "Ann", "Bob"], ["Easter", 200, 180], ["Xmas", 150, 190]], "which are the players"),
        ([["Name", "Age", "Height"], ["Ann", 34, 170], ["Bob", 41, 182]], "which are the players"),
    ],
)
def test_totals_that_are_in_doubt_are_refused(sheet, rows, cause):
    assert cause in sheet.refusal(rows)


DATED = [["Date: 1 March 2026"], *as_card()]
LATER = [["Date: 8 March 2026"], ["Player", "Total"], ["Zoë", 200], ["Bob", 150]]


@pytest.mark.parametrize(
    "summary",
    [
        [["Date", "Zoë", "Bob"], ["2026-03-01", 183, 127], ["2026-03-08", 200, 150]],
        [["Player", "Total"], ["Zoë", 2383], ["Bob", 1277]],
        [["Player", "Played", "Total"], ["Zoë", 2, 383], ["Bob", 2, 277]],
        [["Player", "Games", "Total"], ["Zoë", 2, 380], ["Bob", 2, 270]],
    ],
)
def test_a_worksheet_that_sums_up_the_others_adds_no_game(sheet, summary):
    games = sheet.imported(xlsx_bytes(All=summary, One=DATED, Two=LATER))
    assert sorted(game["date"] for game in games) == ["2026-03-01", "2026-03-08"]


def test_a_result_that_adds_up_the_other_games_is_none(sheet):
    sums = [["Player", "Total"], ["Zoë", 383], ["Bob", 277]]
    first = [["Date: 1 March 2026"], ["Player", "Total"], ["Zoë", 183], ["Bob", 127]]
    assert len(sheet.imported(xlsx_bytes(All=sums, One=first, Two=LATER), "")) == 2


def test_one_that_adds_them_up_for_only_some_players_shows_a_slip(sheet):
    sums = [["Player", "Total"], ["Zoë", 338], ["Bob", 277]]
    first = [["Player", "Total"], ["Zoë", 183], ["Bob", 127]]
    data = xlsx_bytes(One=first, Two=LATER[1:], Totals=sums)
    assert "not for everyone" in sheet.refusal(data, "--skip-refused")


def test_a_summary_that_miscopies_a_card_is_refused(sheet):
    other = changed(DATED, A1="Date: 8 March 2026", B3=3, B15=184, C2="Cy")
    summary = [["Date", "Zoë", "Bob", "Cy"], ["2026-03-01", 183, 127], ["2026-03-08", 148, "", 127]]
    assert "near twin" in sheet.refusal(xlsx_bytes(All=summary, One=DATED, Two=other))


def test_the_same_totals_are_one_game_only_on_one_date(sheet):
    sheet.imported(GRID)
    assert len(sheet.imported(turned(GRID), name="again.csv")) == 3
    assert len(sheet.imported([GRID[0], ["2026-03-22", *GRID[1][1:]]], name="new.csv")) == 4


@pytest.mark.parametrize("name", ["night.csv", "renamed.csv"])
def test_a_total_that_is_corrected_makes_a_near_twin(sheet, name):
    rows = [row[:3] for row in GRID]
    sheet.imported(rows)
    assert "Odile's total 142, not 241" in sheet.refusal(changed(rows, B2=142), name=name)


def test_a_second_table_has_its_own_players(sheet):
    rows = [
        *GRID,
        [],
        ["Yacht 2027"],
        ["Date", "Ines", "Tavi", "Odile"],
        ["2027-01-01", 90, 99, 120],
    ]
    assert sheet.totals(rows) == [*GAMES, {"Ines": 90, "Tavi": 99, "Odile": 120}]


@pytest.mark.parametrize(
    "slip", [{"B2": 142}, {"A2": "2026-03-02"}, {"A2": "2025-06-02"}, {"B1": "Odil"}]
)
def test_a_worksheet_that_was_copied_with_a_slip_is_refused(sheet, slip):
    data = xlsx_bytes(All=GRID, Backup=changed(GRID, **slip))
    assert "mend or delete one there" in sheet.refusal(data, "--rules classic --twins replace")


UNDATED = [row[1:] for row in GRID]


@pytest.mark.parametrize(
    ("first", "then"), [(GRID, changed(GRID, A2="2026-02-01")), (GRID, UNDATED), (UNDATED, GRID)]
)
def test_a_date_that_is_mended_added_or_dropped_makes_no_second_game(sheet, first, then):
    sheet.imported(first)
    assert "near twin" in sheet.refusal(then, name="renamed.csv")


@pytest.mark.parametrize("title", ["NYE 2017", "311217", "31 12 207", "Dec 31", "31-12"])
def test_a_worksheet_whose_name_is_nearly_a_date_is_not_dated_today(sheet, title):
    assert "--undated" in sheet.refusal(xlsx_bytes(**{title: as_card()}))


def test_totals_may_have_a_decimal_point(sheet):
    assert sheet.totals([GRID[0], *([day, *map(float, row)] for day, *row in GRID[1:])]) == GAMES


def test_a_year_that_is_not_its_worksheet_s_is_refused(sheet):
    assert "mend either" in sheet.refusal(xlsx_bytes(**{"2026": changed(GRID, A3="2016-03-08")}))


def test_the_cards_of_a_result_with_a_slip_in_one_total_are_its_near_twin(sheet):
    sheet.imported([["Date", "Zoë", "Bob"], ["2026-03-01", 138, 127]])
    assert "Zoë's total 183, not 138" in sheet.refusal(DATED, name="cards.csv")


@pytest.mark.parametrize(
    "change", [{"B1": "Odette", "C1": "Abraham"}, {"A2": "2026-03-02"}, {"A2": "2026-05-01"}]
)
def test_the_same_totals_under_other_names_or_a_day_out_are_a_near_twin(sheet, change):
    sheet.imported(GRID)
    assert "near twin of game 1" in sheet.refusal(changed(GRID, **change)[:2], name="other.csv")


def test_two_games_of_a_day_that_share_one_total_of_three_are_two(sheet):
    second = changed(GRID, B2=150, C2=120)[:2]
    assert len(sheet.imported(xlsx_bytes(One=GRID[:2], Two=second))) == 2


@pytest.mark.parametrize(
    ("heading", "won", "lost"),
    [
        ("Winner", "Y", ""),
        ("Won?", "yes", "no"),
        ("W/L", "W", "L"),
        ("Result", "Won", "Lost"),
        ("Win", "x", ""),
    ],
)
def test_a_mark_on_the_winner_s_own_row_is_held_against_the_totals(sheet, heading, won, lost):
    rows = [["Player", "Score", heading], ["Mum", 171, won], ["Dad", 140, lost]]
    assert sheet.totals(rows) == [{"Mum": 171, "Dad": 140}]
    assert "puts Mum first" in sheet.refusal(changed(rows, B2=117))


@pytest.mark.parametrize("names", [["Odlie"], ["Odiles"], ["Odilé", "Odilé"]])
def test_a_new_name_that_is_like_an_absent_regular_s_is_refused(sheet, names):
    rows = [["Game", "Player", "Total"]]
    for game, name in enumerate([*["Odile"] * 3, *names], start=1):
        rows += [[game, name, 200 + game], [game, "Bram", 100 + game]]
    assert f'"{names[0]}" may be a slip for "Odile"' in sheet.refusal(rows)
    games = sheet.imported(rows, "--rules classic --new-names")
    assert (games[-1]["players"], sheet.imported(rows)) == ([names[0], "Bram"], games)
