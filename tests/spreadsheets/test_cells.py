"""What a cell may hold, and how one that is wrong is named."""

import zipfile
from pathlib import Path

import pytest

from tests.running import EXAMPLES
from tests.spreadsheets.sheets import (
    GAME,
    as_card,
    as_list,
    changed,
    csv_text,
    repacked,
    xlsx_bytes,
)

CALLS_CARD = changed(as_card(), C9=20)[:-1]
SEASON = (EXAMPLES / "season-list.csv").read_text("utf-8")


def test_a_star_is_a_call_and_so_is_what_only_doubling_explains(sheet):
    (game,) = sheet.games(changed(CALLS_CARD, B3="12*", B7=36, B9="-*"), "")
    zoe = game["players"][0]
    called = {key: box["points"] for key, box in zoe["boxes"].items() if box["called"]}
    assert (called, zoe["total"]) == ({"twos": 12, "sixes": 36, "four_of_a_kind": 0}, 213)
    assert sheet.notes == "night.csv, cell B7: Zoë's 36 in Sixes was read as called, and doubled.\n"


def test_the_upper_bonus_counts_called_boxes_before_doubling(sheet):
    rows = changed(CALLS_CARD, B2="4*", B3="12*")
    (game,) = sheet.games(rows, "--set upper_bonus=35")
    assert game["players"][0]["bonus"] == 0  # 68 on the card, but 60 undoubled


def test_an_empty_box_is_refused_until_blank_says_what_it_is(sheet):
    rows = changed(as_card(), B9="", C13="n/a")
    complaint = sheet.refusal(rows)
    assert "cell B9 (Zoë): Four of a Kind is empty" in complaint
    assert "cell C13 (Bob): Yacht is empty" in complaint
    assert "--blank zero or --blank open" in complaint
    assert "rule" not in complaint
    (as_zero,) = sheet.games(rows, "--rules classic --blank zero")
    (as_open,) = sheet.games(rows, "--rules classic --blank OPEN")
    assert (as_zero["status"], as_open["status"]) == ("finished", "playing")
    assert "four_of_a_kind" not in as_open["players"][0]["boxes"]


def test_a_row_of_yachts_that_nobody_threw_is_empty_and_no_title(sheet):
    rows = [["Yacht"], *changed(as_card(), B13="", C13="")[:-1]]
    assert "cell B14 (Zoë): Yacht is empty" in sheet.refusal(rows)


def test_a_sheet_with_open_boxes_can_be_played_on(sheet, yacht):
    sheet.imported(changed(as_card(), C2="", C3="", C12="")[:-1], "--rules classic --blank open")
    assert "nothing to undo" in yacht.refuses("undo")
    yacht.enter("Bob 11123 ones", "Bob twos 4", "Bob choice 21")
    assert (yacht.json()["status"], yacht.player("Bob")["total"]) == ("finished", 127)


def test_a_wrong_sum_gets_a_note_and_the_boxes_count(sheet):
    assert sheet.totals(changed(as_card(), C14=137)) == [GAME]
    assert sheet.notes == (
        "night.csv, cell C14: Bob's total is written as 137, but the boxes make it 127; "
        "the boxes count.\n"
    )


@pytest.mark.parametrize(
    ("rows", "options", "complaints"),
    [
        (
            as_card(),
            "--rules calls",
            ["cell C9 (Bob): Four of a Kind cannot pay 23", "use --rules classic"],
        ),
        (
            SEASON,
            "--rules calls",
            ["cell K1: Three of a Kind is not on the card", "fit the yahtzee rules"],
        ),
        (as_list(), "--rules yatzy", ["no column for One Pair, Two Pairs or", "--rules classic"]),
        (SEASON, "--rules yahtzee --set extra_yacht=0", ["cell R2", "no Yahtzee bonus"]),
        (changed(CALLS_CARD, B3="12*"), "--rules classic", ["cell B3", "fit the calls rules"]),
        (changed(CALLS_CARD, B3="6*"), "", ["cell B3 (Zoë): Twos cannot pay 6 when called"]),
        (changed(as_card(), B5=13), "--rules classic", ["cell B5", "No built-in rule set fits"]),
    ],
)
def test_what_the_rules_forbid_is_refused_with_the_rules_that_fit(sheet, rows, options, complaints):
    complaint = sheet.refusal(rows, options)
    assert [each for each in complaints if each not in complaint] == []


def with_column(heading, *values):
    return [[value, *row] for value, row in zip([heading, *values], as_list(), strict=True)]


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (changed(as_card(), B5="twelve"), 'cell B5 (Zoë): "twelve" is not points'),
        (changed(as_card(), B5="-4"), 'cell B5 (Zoë): "-4" is not points'),
        (changed(as_card(), B5="12.5"), 'cell B5 (Zoë): "12.5" is not points'),
        (changed(as_card(), B5="\x1b[2J"), r'cell B5 (Zoë): "\x1b[2J" is not points'),
        (changed(as_card(), A6="4s"), 'cell A6: "4s" repeats "Fours" in cell A5'),
        (
            changed(as_card(), A6="Fimmur"),
            'no row for Fives, which the classic rules need. "Fimmur"',
        ),
        ([["Sunday"], *changed(as_card(), A2="Ásarnir")], '"Ásarnir" in cell A3 is not a box'),
        (changed(as_card(), A10="Straight", A11="Straight"), 'cell A10: "Straight" could be'),
        (changed(as_card(), C1=""), "cell C1: These points have no player's name"),
        (changed(as_card(), B1="Game 1", C1="Game 2"), "cell B2: These points have no player's"),
        (changed(as_card(), C1="zoë"), 'cell C1: "zoë" is already in this game, in cell B1'),
        (changed(as_card(), C1="B#2"), "cell C1: A name cannot hold #"),
        ([*as_list(), ["Cy", *[""] * 12, 150]], "cell A4: This card has a total alone"),
        (with_column("Game", "", 1), "cell A2: This card has no game's number"),
        (with_column("Game", 1, "#REF!"), "cell A3: This card has no game's number"),
        (with_column("Date", "01/02/2026", ""), 'cell A2: The date "01/02/2026" could be'),
        (with_column("Date", "soon", ""), 'cell A2: "soon" is not a date'),
        ([["Shopping"], ["eggs", "milk"]], "names no boxes"),
        (as_list()[:1], "no player's points"),
        ("", "is empty"),
        (csv_text(as_list()).replace("183", '183,"good'), "row 2: a double quote is not closed"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "older Office file"),
        (xlsx_bytes(Night=as_card())[:2000], "is a damaged workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 70 else "",
)
def test_a_refusal_names_the_file_the_cell_and_the_cause(sheet, rows, complaint):
    assert complaint in sheet.refusal(rows)


def test_every_box_cannot_be_called(sheet):
    rows = [
        ["Box", "Ann"],
        *([box, "40*" if box == "Choice" else "0*"] for box, *_ in CALLS_CARD[1:]),
    ]
    assert "cell B1: Every box of Ann's is called" in sheet.refusal(rows, "")


def test_a_workbook_s_refusal_names_its_worksheet_and_saves_none_of_the_others(sheet):
    data = xlsx_bytes(Good=as_card(), Bad=changed(as_card(), B5=13))
    assert 'all.xlsx, worksheet "Bad", cell B5' in sheet.refusal(data, name="all.xlsx")


def test_a_formula_is_its_saved_result_and_is_never_taken_for_empty(sheet):
    data = xlsx_bytes(Night=changed(as_card(), B5="=4*4", B14="=SUM(B2:B13)"))
    complaint = sheet.refusal(data, "--rules classic --blank zero", "night.xlsx")
    assert 'cell B5 (Zoë): "=4*4" is a formula with no saved result' in complaint
    saved = repacked(data, lambda xml: xml.replace(b"4*4</f><v />", b"4*4</f><v>16</v>"))
    assert (sheet.totals(saved, name="night.xlsx"), sheet.notes) == ([GAME], "")


def test_a_workbook_that_misstates_its_size_is_read_whole(sheet):
    data = repacked(xlsx_bytes(Night=as_card()), lambda xml: xml.replace(b"A1:C14", b"A1:A1"))
    assert sheet.totals(data, name="night.xlsx") == [GAME]


def with_rows(rows):
    end = b"</sheetData>"
    return repacked(xlsx_bytes(Night=as_card()), lambda xml: xml.replace(end, rows + end))


@pytest.mark.parametrize(
    ("name", "contents", "limit"),
    [
        ("big.csv", lambda: b"x" * (50 * 2**20 + 1), "50 MB"),
        ("grid.csv", lambda: b"Ann,Bob\n" + b"200,100\n" * 250_000, "500,000 cells"),
        (
            "names.csv",
            lambda: csv_text([[f"Guest {n}" for n in range(201)], [200] * 201]),
            "200 players",
        ),
        ("blank.csv", lambda: b"\r\n" * 20_000_000, "2,000,000 lines"),
        ("long.csv", lambda: b"Ann,1\n" * 500_001, "500,000 rows"),
        ("wide.csv", lambda: csv_text([row + row[1:] * 100_000 for row in as_card()]), "16,384"),
        ("sums.csv", lambda: csv_text(as_card()) + "Total,1,2\n" * 200, "200 labels"),
        ("cell.csv", lambda: b"x" * 200_000, "131,072 characters"),
        ("packed.xlsx", lambda: with_rows(b" " * 100 * 2**20), "100 MB"),
        ("long.xlsx", lambda: with_rows(b"<row><c><v>1</v></c></row>" * 500_000), "500,000 rows"),
        ("wide.xlsx", lambda: with_rows(b"<row>" + b"<c/>" * 200_000 + b"</row>"), "16,384"),
        ("tags.xlsx", lambda: with_rows(b"<c/>" * 8_000_000), "8,000,000 cells"),
    ],
)
def test_input_past_a_limit_is_refused_by_its_name(sheet, name, contents, limit):
    assert limit in sheet.refusal(contents(), name=name)


def test_another_kind_of_archive_is_named(sheet):
    with zipfile.ZipFile("night.ods", "w") as archive:
        archive.writestr("content.xml", "<a/>")
    assert "save it as .xlsx or .csv" in sheet.refusal(Path("night.ods").read_bytes(), name="a.ods")


def test_empty_rows_at_the_end_count_toward_no_limit(sheet):
    assert sheet.totals(csv_text(as_card()) + ",,\n" * 500_001) == [GAME]
