"""Workbooks as other programs write them, and as a family keeps one."""

import io
import random
import re
import zipfile
from collections import Counter
from datetime import date, timedelta

import pytest
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from tests import naive
from tests.spreadsheets.sheets import GAME, as_card, as_list, changed, repacked, xlsx_bytes

FILE = {"name": "night.xlsx"}
OPTIONS = "--rules classic --blank zero"


def with_result(data, result):
    return repacked(data, lambda xml: xml.replace(b"</f><v />", b"</f><v>%s</v>" % result))


def as_excel_saves_it(data):
    return repacked(data, lambda xml: xml.replace(b' fullCalcOnLoad="1"', b""), "workbook.xml")


def test_a_zero_is_a_formula_s_result_only_in_a_workbook_that_was_calculated(sheet):
    data = with_result(xlsx_bytes(Night=changed(as_card(), B9="=1-1", B14="=SUM(B2:B13)")), b"0")
    assert 'cell B9 (Zoë): "=1-1" is a formula with no' in sheet.refusal(data, OPTIONS, **FILE)
    assert sheet.totals(as_excel_saves_it(data), **FILE) == [GAME]


@pytest.mark.parametrize("saved", [bytes, lambda data: with_result(data, b"0")])
@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        (changed(as_card(), B1="=A20"), "B1"),
        (changed(as_list(), A3="=A20"), "A3"),
        ([["Date", "=A20"], *as_card()], "B1"),
        ([["Event", "=A20"], *as_card()], "B1"),
        ([*as_card(), ["Tie-break", "=A20", 2]], "B15"),
        ([[game, *row] for game, row in zip(["Game", 1, "=A20"], as_list(), strict=True)], "A3"),
    ],
)
def test_no_formula_is_taken_for_a_name_or_a_fact(sheet, saved, rows, cell):
    complaint = sheet.refusal(saved(xlsx_bytes(Night=rows)), **FILE)
    assert f'cell {cell}: "=A20" is a formula with no saved result' in complaint


@pytest.mark.parametrize("result", [b"16.000000000000004", b"15.999999999999998", b"1.6E1"])
def test_a_float_is_what_the_spreadsheet_shows(sheet, result):
    data = with_result(xlsx_bytes(Night=changed(as_card(), B5="=0.16*100")), result)
    assert sheet.totals(data, **FILE) == [GAME]


@pytest.mark.parametrize("number_format", [14, 27, 31, 55, 57])
def test_a_date_in_a_built_in_format(sheet, number_format):
    data = xlsx_bytes(Night=[["Date", date(2026, 12, 20)], *as_card()])
    old, new = b'<xf numFmtId="164"', b'<xf numFmtId="%d"' % number_format
    data = repacked(data, lambda xml: xml.replace(old, new), "styles.xml")
    assert sheet.imported(data, **FILE)[0]["date"] == "2026-12-20"


@pytest.mark.parametrize("is_shared", [False, True])
@pytest.mark.parametrize(
    ("stored", "name"),
    [("Mary_x000D_\nLou", "Mary Lou"), ("A_x005F_x0041_B", "A_x0041_B"), ("'=x", "'=x")],
)
def test_a_name_is_read_as_it_was_written(sheet, stored, name, is_shared):
    data = xlsx_bytes(Night=changed(as_card(), B1="NAME" if is_shared else stored))
    if is_shared:
        data = with_shared_string(data, stored)
    assert sheet.totals(data, **FILE) == [{name: 183, "Bob": 127}]


def with_shared_string(data, text):
    """Excel keeps texts in a table of their own."""
    data = repacked(
        data, lambda it: it.replace(b'"inlineStr"><is><t>NAME</t></is>', b'"s"><v>0</v>')
    )
    packed = io.BytesIO(data)
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr(
            "xl/texts.xml", f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{text}</t></si></sst>'
        )
    listed = (
        f'<Override PartName="/xl/texts.xml" ContentType="{SHARED_STRINGS}"/><Override'.encode()
    )
    return repacked(
        packed.getvalue(), lambda xml: xml.replace(b"<Override", listed, 1), "Types].xml"
    )


def merging(*ranges):
    return lambda workbook: [workbook.active.merge_cells(each) for each in ranges]


def test_a_name_may_be_merged_over_its_games(sheet):
    games = ["", "Game 1", "Game 2", "Game 1", "Game 2"]
    boxes = [[box, zoe, bob, bob, zoe] for box, zoe, bob in as_card()[1:]]
    rows = [["Family night"], ["Box", "Zoë", "", "Bob"], games, *boxes]
    data = xlsx_bytes(merging("A1:E1", "B2:C2", "D2:E2"), Night=rows)
    assert sheet.totals(data, **FILE) == [GAME, {"Zoë": 127, "Bob": 183}]


def test_wide_merged_columns_are_one_player_and_merged_boxes_are_no_zero(sheet):
    wide = [[box, zoe, "", bob] for box, zoe, bob in as_card()]
    data = xlsx_bytes(merging(*(f"B{row}:C{row}" for row in range(1, 15))), Night=wide)
    assert sheet.totals(data, **FILE) == [GAME]
    data = xlsx_bytes(merging("B10:C10"), Night=as_card())
    assert "merged with cell B10" in sheet.refusal(data, OPTIONS, **FILE)


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_worksheet_is_skipped(sheet, state):
    def hide(workbook):
        workbook["Example"].sheet_state = state

    assert sheet.totals(xlsx_bytes(hide, Night=as_card(), Example=as_list()), **FILE) == [GAME]
    assert sheet.notes == 'night.xlsx: skipped each worksheet that is hidden: "Example".\n'
    alone = xlsx_bytes(hide, Night=[], Example=as_list())
    assert "only on hidden worksheets" in sheet.refusal(alone, **FILE)


def test_a_hidden_card_is_refused_unless_a_filter_hides_it(sheet):
    def hide(workbook):
        workbook.active.row_dimensions[3].hidden = True
        workbook.active.column_dimensions["C"].hidden = True

    def filter_out(workbook):
        hide(workbook)
        workbook.active.auto_filter.ref = "A1:N3"
        workbook.active.auto_filter.add_filter_column(0, ["Zoë"])

    assert "hidden column" in sheet.refusal(xlsx_bytes(hide, Night=as_card()), **FILE)
    assert "hidden row" in sheet.refusal(xlsx_bytes(hide, Night=as_list()), **FILE)
    assert sheet.totals(xlsx_bytes(filter_out, Night=as_list()), **FILE) == [GAME]


def test_rows_that_are_only_formatted_count_toward_no_limit(sheet):
    rows = b'<row><c s="0"/><c s="0"></c></row>' * 100_000 + b"</sheetData>"
    data = repacked(xlsx_bytes(Night=as_card()), lambda xml: xml.replace(b"</sheetData>", rows))
    assert sheet.totals(data, **FILE) == [GAME]


def test_strict_open_xml_is_refused_as_such(sheet):
    old = b"schemas.openxmlformats.org/spreadsheetml/2006"
    data = repacked(
        xlsx_bytes(Night=as_card()),
        lambda xml: xml.replace(old, b"purl.oclc.org/ooxml/spreadsheetml"),
        ".xml",
    )
    assert "Strict Open XML" in sheet.refusal(data, **FILE)


FAMILY = ["Ann", "Bob", "Zoë", "Grandma May"]
SLIPS = [(3, 13), (9, "7?"), (2, "")]


def family_card(rng):
    """Under the Yatzy rules, by the tests' own scorer: the points, the upper sum and the total."""
    points = []
    for box in naive.YATZY["boxes"]:
        hands = [rng.choices(range(1, 7), k=5) for _ in range(25)]
        points.append(max(naive.naive_score(hand, box, naive.YATZY) for hand in hands))
    bonus = 50 if sum(points[:6]) >= 63 else 0
    return points, sum(points[:6]) + bonus, sum(points) + bonus


def family_workbook(rng):
    """Its bytes, the titles of the worksheets with a slip, and the sound games' totals."""
    worksheets, hidden, faulty, sound = {}, [], [], []
    for number in range(90):
        title, day = f"Night {number}", date(2024, 1, 13) + timedelta(7 * number)
        cards = {name: family_card(rng) for name in rng.sample(FAMILY, rng.randint(2, 4))}
        columns = [
            ["", *naive.UPPER, rng.choice(["Sum", "Bonus"]), *naive.YATZY["boxes"][6:], "Total"]
        ]
        for name in FAMILY:
            points, upper, total = cards.get(name, ([rng.choice([0, ""])] * 15, 0, 0))
            columns.append([name, *points[:6], upper, *points[6:], total])
        if number % 25 == 7:
            columns = columns[: number % 2]
        elif number % 25 == 8:
            hidden.append(title)
        elif number % 3 == 1:
            row, slip = rng.choice(SLIPS)
            columns[1 + FAMILY.index(rng.choice(list(cards)))][row] = slip
            faulty.append(title)
        else:
            sound.append({name: total for name, (_, _, total) in cards.items()})
        heading = [["Our Yatzy"], ["Date", f"{day:%d/%m/%Y}"]]
        worksheets[title] = [*heading, *zip(*columns, strict=True)] if columns else []

    def hide(workbook):
        for title in hidden:
            workbook[title].sheet_state = "hidden"

    return xlsx_bytes(hide, **worksheets), faulty, sound


def test_a_family_s_workbook_imports_with_two_commands(sheet, yacht):
    data, faulty, sound = family_workbook(random.Random(1))
    complaint = sheet.refusal(data, "", **FILE)
    assert len(complaint.splitlines()) < 10
    assert sum(map(int, re.findall(r"That cause is in (\d+) places", complaint))) == len(faulty)
    assert f"--skip-refused takes the other {len(sound)} games" in complaint
    in_full = yacht.refuses("replay night.xlsx")
    assert sorted(re.findall(r'worksheet "(Night \d+)"', in_full)) == sorted(faulty)
    assert len(yacht("import night.xlsx --skip-refused").err.splitlines()) < 20
    expected = {name: Counter() for name in FAMILY}
    for totals in sound:
        for name, total in totals.items():
            expected[name].update(games=1, wins=int(total == max(totals.values())), total=total)
    assert {
        player["name"]: {key: player[key] for key in ("games", "wins", "total")}
        for player in yacht.json("tally --all")["players"]
    } == expected
    assert f"{len(sound)} already there" in yacht("import night.xlsx --skip-refused").words


def test_a_faulty_card_leaves_out_its_whole_game_and_no_other(sheet, yacht):
    heading, zoe, bob = as_list()
    rows = [["Game", *heading], [1, *zoe], [1, "", *bob[1:]], [2, *zoe], [2, *bob]]
    sheet.save(rows), sheet.save("players: Ann\nnonsense", "bad.txt")
    result = yacht("import night.csv bad.txt --skip-refused")
    assert [game["players"] for game in yacht.json("games")] == [["Zoë", "Bob"]]
    assert ("cell B3" in result.err, "bad.txt, line 2" in result.err) == (True, True)
