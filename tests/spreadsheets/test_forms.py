"""However a sheet was laid out and saved, it is the same game."""

import csv
from datetime import date, datetime

import pytest

from tests.running import EXAMPLES
from tests.spreadsheets.sheets import (
    BOB,
    GAME,
    LABELS,
    ZOE,
    as_card,
    as_list,
    changed,
    csv_text,
    totals,
    turned,
    xlsx_bytes,
)

both_layouts = pytest.mark.parametrize("rows", [as_card(), as_list()], ids=["card", "list"])
PADS = [
    [*"123456", "fh", "4k", "ss", "bs", "ch", "5k"],
    [*"⚀⚁⚂⚃⚄⚅", "FullHouse", "4ofKind", "SmStraight", "LgStraight", "Chance", "YAHTZEE"],
    [*(f"{n}'s" for n in "123456"), "full_house", "four_kind", "small", "ls", "chance", "Yatzy"],
    [
        *("Aces ⚀ = 1", "Twos (sum of 2s)", "Three", "fours_score", "FIVES:", "Sixes 30"),
        *("Full House - any", "4 of a kind", "S. Straight", "L. Straight (30 pts)", "Chance"),
        "Yahtzee 5 of a kind",
    ],
]


@both_layouts
def test_a_clean_sheet_is_read_without_a_note(sheet, rows):
    assert (sheet.totals(rows), sheet.notes) == ([GAME], "")


@both_layouts
@pytest.mark.parametrize("separator", ",;\t|: ")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_any_separator_is_found_under_a_title_that_has_others(sheet, rows, separator, quoting):
    title = "Sunday, late; at the cabin, again\n"
    assert sheet.totals(title + csv_text(rows, delimiter=separator, quoting=quoting)) == [GAME]
    assert "skipped row 1" in sheet.notes


@both_layouts
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["night.TSV", "night.txt"])
def test_any_encoding_under_any_name(sheet, rows, encoding, name):
    text = csv_text(rows, delimiter="\t", lineterminator="\r")
    assert sheet.totals(text.encode(encoding), name=name) == [GAME]
    assert sheet.notes == ""


@both_layouts
def test_standard_input_may_be_a_spreadsheet(yacht, rows):
    for data in (csv_text(rows), xlsx_bytes(Night=rows)):
        assert "Zoë wins with 183" in yacht("replay - --rules classic", stdin=data).out


@both_layouts
@pytest.mark.parametrize("title", ["Yacht", "Yahtzee 2026", "Players: Zoë and Bob", 'The "big one'])
def test_titles_and_empty_rows_and_columns_change_nothing(sheet, rows, title):
    spread = [["", *(cell for value in row for cell in (value, ""))] for row in rows]
    padded = [["", title], [], *(each for row in spread for each in (row, [""] * 4)), ["", "End"]]
    assert sheet.totals(padded) == [GAME]
    assert "row 1" in sheet.notes and "End" in sheet.notes
    assert sheet.totals(xlsx_bytes(Night=padded), name="night.xlsx") == [GAME]


@pytest.mark.parametrize("labels", PADS, ids=lambda labels: labels[0])
def test_the_spellings_of_score_pads(sheet, labels):
    rows = [["NAME", *labels], ["Zoë", *ZOE], ["Bob", *BOB]]
    for each in (rows, turned(rows)):
        assert (sheet.totals(each), sheet.notes) == ([GAME], "")


@pytest.mark.parametrize("corner", ["", "Yacht", "Game 1", "Game", "Category", "Upper section"])
def test_anything_may_stand_in_the_corner(sheet, corner):
    assert sheet.totals(changed(as_card(), A1=corner)) == [GAME]


def test_the_boxes_may_stand_in_any_column_and_any_order(sheet):
    heading, *boxes, total = as_card()
    rows = [[zoe, box, bob] for box, zoe, bob in [heading, *reversed(boxes), total]]
    numbered = [[number or "No", *row] for number, row in enumerate(rows)]
    assert sheet.totals(rows) == sheet.totals(numbered) == [GAME]


@pytest.mark.parametrize("zero", ["0", "-", "x", "X", "/", "–", " 0 ", "0.0", "0,00", "０"])
def test_the_ways_to_write_zero(sheet, zero):
    assert sheet.totals(changed(as_card(), C4=zero, B9=zero)) == [GAME]


def test_a_printed_pad_with_its_advice_sections_and_many_totals(sheet):
    upper = [[label, "Count and add", 3 * face, face] for face, label in enumerate(LABELS[:6], 1)]
    rows = [
        ["YAHTZEE"],
        ["UPPER SECTION", "HOW TO SCORE", "Zoë", "Max"],
        *upper,
        ["TOTAL SCORE", "→", 63, 21],
        ["BONUS If total score is 63 or over", "SCORE 35", 35, ""],
        ["TOTAL Of Upper Section", "→", 98, 21],
        ["LOWER SECTION"],
        ["3 of a kind", "Add total of all dice", 20, 17],
        ["4 of a kind", "Add total of all dice", "x", 24],
        ["Full House", 25, 25, 0],
        ["Sm. Straight Sequence of 4", 30, 30, 30],
        ["Lg. Straight Sequence of 5", 40, 40, 0],
        ["YAHTZEE 5 of a kind", 50, 50, 0],
        ["Chance", "Score total of all 5 dice", 22, 19],
        ["YAHTZEE BONUS", "Score 100 per ✓", 200, ""],
        ["TOTAL Of Lower Section", "→", 387, 90],
        ["TOTAL Of Upper Section", "→", 98, 21],
        ["GRAND TOTAL", "→", 485, 111],
    ]
    (game,) = sheet.games(rows, "--rules yahtzee")
    assert [(p["name"], p["total"], p["bonus"], p["yacht_bonus"]) for p in game["players"]] == [
        ("Zoë", 485, 35, 200),
        ("Max", 111, 0, 0),
    ]
    assert sheet.notes == 'night.csv: skipped row 1 ("YAHTZEE") and column B ("HOW TO SCORE").\n'


def test_other_rows_and_columns_of_a_list_are_skipped_with_a_note(sheet):
    heading, zoe, bob = as_list()
    units, average = ["", *["pt"] * 13], ["Average", *[7.5] * 13]
    rows = [[*heading, "Snacks"], units, [*zoe, "crisps"], bob, average, ["Cy"]]
    assert sheet.totals(rows) == [GAME]
    for skipped in ('column O ("Snacks")', 'row 2 ("pt")', 'row 5 ("Average")', "Cy has no"):
        assert skipped in sheet.notes


def test_a_line_of_dashes_is_no_card(sheet):
    heading, *cards = as_list()
    assert sheet.totals([heading, ["", *["-"] * 13], *cards]) == [GAME]


def test_guesses_are_noted(sheet):
    assert sheet.totals(changed(as_list(), A1="Who played", J1="Litle Straight")) == [GAME]
    assert "cell A2: no column is headed Player" in sheet.notes
    assert 'cell J1: "Litle Straight" was read as Little Straight' in sheet.notes


LATER = [[1, 2, 3, 4, 5, 6, 0, 9, 0, 0, 9, 0], [4, 8, 12, 12, 10, 24, 22, 27, 0, 0, 18, 0]]


def listing(*cards, heads=("Game", "Date")):
    """A list. Each card has its player's usual points, unless its date is not the first card's."""
    days = [str(card[-2])[:10] for card in cards]
    rows = [[*heads, "Player", *LABELS]]
    for card, day in zip(cards, days, strict=True):
        is_later = heads[-1] == "Date" and day not in (days[0], "", "2 Jan 2026")
        usual = ZOE if card[-1] == "Zoë" else BOB
        rows.append([*card, *(LATER[card[-1] == "Zoë"] if is_later else usual)])
    return rows


def tables(games):
    return [(game["date"], *game["players"]) for game in games]


def test_rows_of_one_game_sit_together_wherever_they_stand(sheet):
    day, other = "2026-01-02", "2026-01-09"
    rows = listing(
        *((1, day, "Zoë"), (2, day, "Zoë"), (1, other, "Zoë")),
        *(("１", "2 Jan 2026", "Bob"), ("2.0", day, "Cy"), (1, other, "Bob")),
    )
    expected = [(day, "Zoë", "Bob"), (day, "Zoë", "Cy"), (other, "Zoë", "Bob")]
    assert tables(sheet.imported(rows)) == expected


def test_a_game_or_a_date_left_out_is_the_one_above(sheet):
    rows = listing((1, "2026-01-02", "Zoë"), ("", "", "Bob"), (2, "", "Cy"), ("", "", "Zoë"))
    rows.insert(2, rows[0])  # the headings again, as on a new page
    games = sheet.imported(rows)
    assert tables(games) == [("2026-01-02", "Zoë", "Bob"), ("2026-01-02", "Cy", "Zoë")]


def test_without_a_game_column_the_date_decides(sheet):
    cards = [(datetime(2026, 1, 2, 20, minute), name) for minute, name in enumerate(GAME)]
    cards += [(date(2026, 1, 9), name) for name in ("Zoë", "Zoë", "Cy", "Cy")]
    data = xlsx_bytes(All=listing(*cards, heads=["Date"]))
    games = sheet.imported(data, "--rules classic --twins add", "all.xlsx")
    assert tables(games) == [("2026-01-02", "Zoë", "Bob"), *[("2026-01-09", "Zoë", "Cy")] * 2]
    assert "cell B5: the same players come again, so this was read as 2 games" in sheet.notes


def test_a_player_parted_from_their_game_by_a_slip_in_the_date_spoils_both_parts(sheet):
    cards = [(1, "2026-01-02", "Cy"), (1, "2026-01-02", "Bob"), (1, "2026-01-03", "Zoë")]
    complaint = sheet.refusal(listing(*cards), "--rules classic --skip-refused")
    assert 'cell C4: "Zoë" may be missing from the game' in complaint
    assert len(sheet.games(listing(*cards), "--rules classic --solo")) == 2
    assert len(sheet.games(listing(*cards[:2], (2, "2026-01-03", "Zoë")))) == 2


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("01/02/2026", "25/02/2026", "2026-02-01"),
        ("01/02/2026", "02/25/2026", "2026-01-02"),
        ("1/2/26", "2/25/26", "2026-01-02"),
        ("18-Dec-99", "1.2.26", "1999-12-18"),
    ],
)
def test_a_doubtful_date_is_settled_by_the_others(sheet, first, second, expected):
    games = sheet.imported(listing((1, first, "Zoë"), (2, second, "Zoë")))
    assert games[0]["date"] == expected


def test_cards_may_stand_under_each_other_each_with_its_date(sheet):
    second = changed(as_card(), C1="Cy")
    above = [["Yacht"], ["Date", "2026-01-02"], *as_card(), ["Yacht"], ["9 Jan 2026"], *second]
    below = [*as_card(), ["Date: 2026-01-02"], [], *second, ["Date: 2026-01-09"]]
    expected = [("2026-01-02", "Zoë", "Bob"), ("2026-01-09", "Zoë", "Cy")]
    assert tables(sheet.imported(above)) == expected
    assert tables(sheet.imported(below)) == expected  # the same games, so not saved twice


def test_stacked_cards_may_name_their_players_once(sheet):
    assert sheet.totals([*as_card(), ["Game 2"], *as_card()[1:]]) == [GAME, GAME]


def test_cards_may_stand_side_by_side(sheet):
    assert sheet.totals([[*row, "", *row] for row in as_card()]) == [GAME, GAME]
    shared = [[*row, *row[1:]] for row in changed(as_card(), C1="Cy")]
    shared[0][4] = "Bob"
    games = sheet.totals([["", "Game 1", "", "Game 2"], *shared])
    assert games == [{"Zoë": 183, "Cy": 127}, GAME]


def test_a_list_may_be_parted_by_titles(sheet):
    heading, *cards = as_list()
    assert sheet.totals([heading, ["Game 1"], *cards, ["Game 2"], *cards[:1]]) == [
        GAME,
        {"Zoë": 183},
    ]


def test_each_worksheet_is_read_and_one_without_boxes_is_skipped(sheet):
    data = xlsx_bytes(One=as_card(), Empty=[], Sums=[["Zoë", 183]], Two=as_list())
    assert sheet.totals(data, name="all.xlsx") == [GAME, GAME]
    assert sheet.notes == 'all.xlsx: skipped each worksheet that names no boxes: "Sums".\n'


def test_a_transcript_is_still_one_under_a_spreadsheet_s_name(sheet):
    assert sheet.totals("players: Ann, Bob\nAnn 44441 fours\n", "") == [{"Ann": 16, "Bob": 0}]


@pytest.mark.parametrize("heading", ["Event", "Table", "Week", "Round", "Session no."])
def test_another_column_may_part_the_games_of_one_number_and_date(sheet, heading):
    cards = [("A", "Zoë"), ("", "Bob"), ("B", "Cy"), ("B", "Zoë")]
    rows = listing(*((1, group, name) for group, name in cards), heads=["Game", heading])
    assert sheet.totals(rows) == [GAME, {"Zoë": 183, "Cy": 127}]


def test_a_name_may_stand_in_two_columns(sheet):
    rows = [["First name", "Last name", *LABELS], ["Zoë", "Lee", *ZOE], ["Bob", "Lee", *BOB]]
    assert sheet.totals(rows) == [{"Zoë Lee": 183, "Bob Lee": 127}]


def test_a_worksheet_for_each_player_makes_no_solo_games(sheet):
    data = xlsx_bytes(**{name: listing((1, "2026-01-02", name)) for name in GAME})
    complaint = sheet.refusal(data, "--rules classic --skip-refused", "all.xlsx")
    assert "put its cards on one worksheet" in complaint


def test_a_worksheet_s_name_may_be_its_date(sheet):
    data = xlsx_bytes(**{"2 Jan 2026": as_card()})
    assert sheet.imported(data, name="all.xlsx")[0]["date"] == "2026-01-02"


@pytest.mark.parametrize("example", ["paper-card.csv", "season-list.csv"])
@pytest.mark.parametrize(
    ("separator", "encoding", "case"),
    [(";", "cp1252", str.upper), ("\t", "utf-16", str.lower), ("|", "utf-8-sig", str.title)],
)
def test_the_examples_as_people_save_them_again(sheet, example, separator, encoding, case):
    text = (EXAMPLES / example).read_text("utf-8")
    rows = [["Our scores"], *(each for row in csv.reader(text.splitlines()) for each in ([], row))]
    saved_again = case(csv_text(rows, delimiter=separator)).encode(encoding)
    clean, found = sheet.games(text, ""), sheet.games(saved_again, "")
    assert [list(totals(game).values()) for game in found] == [
        list(totals(game).values()) for game in clean
    ]
    assert [game["rules"] for game in found] == [game["rules"] for game in clean]


@pytest.mark.parametrize("slip", [11, "l"])
def test_a_player_parted_from_their_game_by_a_slip_in_its_number(sheet, slip):
    day = "2026-01-02"
    rows = listing((1, day, "Zoë"), (slip, day, "Bob"))
    assert len(sheet.games(rows)) == 2  # as in any log of solo games
    rows += listing((2, day, "Zoë"), (2, day, "Bob"))[1:]
    assert [game["players"] for game in sheet.imported(rows, "--rules classic --skip-refused")] == [
        ["Zoë", "Bob"]
    ]
    assert "give --solo" in sheet.notes


def test_rules_that_disagree_spoil_their_own_game_and_no_later_one(sheet):
    cards = [(1, "classic", "Zoë"), (1, "calls", "Bob"), (2, "classic", "Zoë"), (2, "", "Cy")]
    games = sheet.imported(listing(*cards, heads=["Game", "Rules"]), "--skip-refused")
    assert [game["players"] for game in games] == [["Zoë", "Cy"]]
    assert '"calls" disagrees with "classic"' in sheet.notes
