"""A game is saved once, however often its file comes, and whatever was mended meanwhile."""

from datetime import date
from pathlib import Path

import pytest

from scorekeeper.cli import streams
from scorekeeper.store.documents import Filing, encode
from scorekeeper.store.folder import Folder
from tests.running import EXAMPLES
from tests.spreadsheets.sheets import as_card, changed, csv_text, turned, xlsx_bytes

CARD = changed(as_card(), C9=20)[:-1]
DATED = [["Date: 1 Dec 2026"], *CARD]
TIED = [["Date: 1 Dec 2026"], ["Box", "Ann", "Bob"], *([box, zoe, zoe] for box, zoe, _ in CARD[1:])]
both = pytest.mark.parametrize("rows", [DATED, CARD], ids=["dated", "undated"])


def everything_in(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


@both
@pytest.mark.parametrize(
    "mend",
    [
        *("fix Bob choice 30", "rename Zoë Ann", "undo Bob"),
        *("edit --date 2020-01-01", "edit --event Lake", "edit --set upper_bonus=35"),
    ],
)
def test_the_same_sheet_is_known_after_any_mending(sheet, yacht, rows, mend):
    sheet.imported(rows, "")
    yacht(mend)
    yacht("new Di Ed")
    before = everything_in(yacht.home)
    sheet.save(xlsx_bytes(Night=rows), "again.xlsx")
    result = yacht("import night.csv again.xlsx --twins replace")
    assert result.words.count("it is already game 1") == 2
    assert "current" not in result.out
    assert everything_in(yacht.home) == before


def test_the_message_describes_the_game_as_it_is_saved(sheet, yacht):
    sheet.imported(DATED, "")
    yacht.enter("rename Zoë Ann", "fix Bob yacht 50", "fix Bob full house 28")
    assert "already game 1 (2026-12-01, Ann, Bob, won by Bob)" in yacht("import night.csv").words


def test_a_tie_break_that_is_added_to_the_sheet_makes_a_near_twin(sheet, yacht):
    sheet.imported(TIED, "--event Cabin")
    settled = [*TIED, ["Tie-break", 6, 2]]
    assert "game 1, but has Ann's tie-break 6, not none; Bob's" in sheet.refusal(settled, "")
    assert "replaced game 1 (2026-12-01, Cabin, Ann, Bob, won by Ann)" in (
        yacht("import night.csv --twins REPLACE").words
    )
    assert "already game 1" in yacht("import night.csv").words
    assert "Ann's tie-break none, not 6" in sheet.refusal(TIED, "")


@both
@pytest.mark.parametrize(
    ("change", "difference"),
    [
        (lambda card: changed(card, B2=3), "Zoë's Ones 3, not 2"),
        (lambda card: changed(card, B2=3, C2=0, C13=50), "Bob's Yacht 50, not 0"),
        (lambda card: changed(card, B1="Ann", C1="Cy"), "the name Ann, not Zoë; the name Cy"),
        (lambda card: changed(card, B1="Zoe", B2=3), "the name Zoe, not Zoë; Zoe's Ones 3"),
        (lambda card: changed(card, B1="Bob", C1="Zoë"), "the name Bob, not Zoë; the name Zoë"),
        (lambda card: [row[:2] for row in card], "no card for Bob"),
        (lambda card: turned([*turned(card), ["Cy", *[0] * 10, 9, 0]]), "a card for Cy"),
        (lambda card: [["Rules: classic"], *card], "the rules classic, not calls"),
    ],
)
def test_a_near_twin_is_refused_with_the_difference(sheet, rows, change, difference):
    sheet.imported(rows, "")
    twin = [*rows[: -len(CARD)], *change(CARD)]
    complaint = sheet.refusal(twin, "")
    assert ("near twin of game 1" in complaint, difference in complaint) == (True, True)
    assert len(sheet.imported(twin, "--twins add")) == 2
    assert len(sheet.imported(twin, "--twins add")) == 2


def test_a_sheet_read_in_the_wrong_encoding_is_mended_by_its_twin(sheet):
    data = csv_text(changed(CARD, B1="Иван", C1="Оля")).encode("cp1251")
    sheet.imported(data, "--encoding cp1252 --date 2026-01-02")
    assert "the name Иван, not Èâàí" in sheet.refusal(data, "--encoding cp1251")
    (game,) = sheet.imported(data, "--encoding cp1251 --twins replace")
    assert (game["players"], game["date"]) == (["Иван", "Оля"], "2026-01-02")


@pytest.mark.parametrize(
    ("first", "options"), [(CARD, ""), (CARD, "--date 2020-01-01"), (DATED, "--date 2020-01-01")]
)
def test_a_date_that_is_given_later_makes_no_second_game(sheet, first, options):
    sheet.imported(first, options)
    assert "the date 2026-03-04" in sheet.refusal(first, "--date 2026-03-04")


def test_a_sheet_that_was_finished_since_is_a_near_twin(sheet):
    sheet.imported(changed(DATED, B13="", B14="", C13="", C14=""), "--blank open")
    assert "Zoë's Choice 24, not open" in sheet.refusal(DATED, "")


CLASSIC = [4, 2, 12, 4, 20, 24, 22, 27, 0, 0, 18, 0]
OTHER = [1, 2, 3, 4, 5, 6, 0, 4, 0, 0, 9, 0]


def test_another_game_of_the_same_players_and_day_is_no_twin(sheet):
    sheet.imported(DATED, "")
    boxes, zoe, _ = turned(CARD)
    other = turned([boxes, ["Zoë", *OTHER], ["Bob", 0, 0, 3, *zoe[4:]]])
    assert (len(sheet.imported([DATED[0], *other], "")), sheet.notes) == (2, "")


def test_one_card_that_is_typed_afresh_among_three_makes_a_near_twin(sheet):
    sheet.imported([DATED[0], *turned([*turned(CARD), ["Cy", *OTHER]])], "")
    afresh = [DATED[0], *turned([*turned(CARD), ["Cy", *[0] * 10, 30, 50]])]
    assert "near twin of game 1" in sheet.refusal(afresh, "")


def test_a_twin_of_a_played_game_says_what_replacing_would_lose(sheet, yacht):
    yacht("import", EXAMPLES / "called-game.txt")
    yacht("fix Ann ones 11112")
    yacht("export -o game.xlsx")
    yacht("fix Ann ones 11111")
    assert "would lose its dice" in yacht.refuses("import game.xlsx")


def test_an_event_that_a_saved_game_lacks_gets_the_command_for_it(sheet):
    sheet.imported(DATED, "")
    sheet.imported(DATED, "--event League")
    assert "edit 1 --event League files it there" in sheet.notes


@pytest.mark.parametrize("more", [{}, {"B3": 3}])
def test_the_same_cards_in_another_file_under_another_date_are_a_near_twin(sheet, more):
    sheet.imported(DATED, "")
    complaint = sheet.refusal(changed(DATED, A1="Date: 8 Dec 2026", **more), "", "other.csv")
    assert "near twin of game 1, but has the date 2026-12-08" in complaint


def test_a_game_that_was_redated_with_no_memory_of_its_file_is_a_near_twin(sheet, yacht):
    sheet.imported(DATED, "")
    folder = Folder(yacht.home)
    log = folder.load(1).log
    yacht("delete 1 --yes")
    folder.add(encode(Filing(date(2020, 1, 1)), log))
    assert "has the date 2026-12-01, not 2020-01-01" in sheet.refusal(DATED, "")


def test_a_transcript_with_no_date_is_saved_once(yacht):
    lines = (EXAMPLES / "classic-game.txt").read_text("utf-8").splitlines()
    text = "\n".join(line for line in lines if not line.startswith("date"))
    yacht("import -", stdin=text)
    assert "already game 1" in yacht("import -", stdin=text).words
    assert len(yacht.saves()) == 1


def test_a_new_game_that_shows_other_rules_leaves_the_saved_ones_and_gives_their_edit(sheet, yacht):
    sheet.imported(DATED, "")
    sheet.save(
        [
            *DATED,
            ["Date: 8 Dec 2026"],
            *turned([turned(CARD)[0], ["Cy", *CLASSIC], ["Di", *OTHER[:7], 9, *OTHER[8:]]]),
        ]
    )
    assert "edit 1 --rules classic" in yacht("import night.csv").words
    yacht("edit 1 --rules classic")
    assert "edit" not in yacht("import night.csv").words
    assert [game["rules"] for game in yacht.json("games")] == ["classic", "classic"]


@pytest.mark.parametrize("more", [{}, {"B3": 3}])
def test_a_date_that_is_corrected_in_its_file_makes_a_near_twin(sheet, more):
    sheet.imported(DATED, "")
    corrected = changed(DATED, A1="Date: 8 Dec 2026", **more)
    assert "near twin of game 1, but has the date 2026-12-08" in sheet.refusal(corrected, "")
    assert [game["date"] for game in sheet.imported(corrected, "--twins replace")] == ["2026-12-08"]


@pytest.mark.parametrize(
    "correct",
    [lambda text: f"{text}\nfix O'Brien ones 11111", lambda text: text.replace("2026", "2025")],
)
def test_so_does_a_transcript_that_is_corrected_in_its_file(sheet, correct):
    text = (EXAMPLES / "classic-game.txt").read_text("utf-8")
    sheet.imported(text, "", "game.txt")
    assert "near twin of game 1" in sheet.refusal(correct(text), "", "game.txt")
    assert len(sheet.imported(correct(text), "--twins replace", "game.txt")) == 1


def test_twins_within_one_command(sheet, yacht):
    sheet.save(DATED, "a.csv"), sheet.save(changed(DATED, B3=3), "b.csv")
    assert "b.csv, cell B2 is a near twin of a.csv, cell B2" in yacht.refuses("import a.csv b.csv")
    assert not yacht.home.exists()
    assert "either may be newer" in yacht.refuses("import a.csv b.csv --twins replace")
    assert not yacht.home.exists()


@both
def test_a_game_that_stands_twice_on_one_worksheet_is_saved_once(sheet, rows):
    assert len(sheet.imported([*rows, *rows], "")) == 1
    assert len(sheet.imported([*rows, *rows], "--twins add")) == 2


@pytest.mark.parametrize(
    "copy", [changed(DATED, A1="Date: 2 Dec 2026"), changed(DATED, B3=3), changed(DATED, B2="Zoe")]
)
def test_a_worksheet_that_was_copied_is_a_near_twin(sheet, copy):
    data = xlsx_bytes(Night=DATED, Copy=copy)
    assert 'near twin of all.xlsx, worksheet "Night"' in sheet.refusal(data, "", "all.xlsx")
    assert len(sheet.imported(data, "--skip-refused", "all.xlsx")) == 1


def test_a_transcript_with_a_line_changed_is_a_near_twin(sheet, yacht):
    text = (EXAMPLES / "classic-game.txt").read_text("utf-8")
    yacht("import -", stdin=text)
    yacht("import - --twins replace", stdin=f"{text}\nfix O'Brien ones 11111")
    assert (len(yacht.saves()), yacht.player("O'Brien")["boxes"]["ones"]["points"]) == (1, 5)
    assert "twin of game 1" in yacht.refuses("import -", stdin=f"{text}\nfix O'Brien ones 11112")


def test_a_deleted_game_leaves_nothing_behind_and_can_be_imported_again(sheet, yacht, monkeypatch):
    monkeypatch.setenv("BROWSER", "no-such-browser")
    sheet.imported(changed(DATED, B2="Quentin"), "")
    yacht("export --open"), yacht("tally --open")
    Path(yacht.home, "games/.1.json.tmp").write_text("Quentin, as a killed save left him")
    for _ in range(7):
        yacht("new Di Ed")
    yacht("export --open")

    def traces():
        return {path.name for path, data in everything_in(yacht.home).items() if b"Quentin" in data}

    assert traces() == {
        "1.json",
        ".1.json.tmp",
        "catalogue",
        "yacht-game-1.html",
        "yacht-tally.html",
    }
    yacht("delete 1 --yes")
    assert traces() == set()
    assert (yacht.home / "sheets/yacht-game-8.html").exists()
    assert "saved as game 9" in yacht("import night.csv").words


def test_a_live_prompt_stays_with_its_own_game(sheet, yacht, monkeypatch):
    monkeypatch.setattr(streams, "is_terminal", lambda stream: True)
    monkeypatch.setattr(streams, "can_redraw", lambda stream: False)
    sheet.save(DATED)
    result = yacht("play Ann Di", stdin="import night.csv\nAnn 44441 4s\n")
    assert "Game 2 is now current, but this table stays with game 1" in result.words
    assert yacht.json("standings --game 1")["players"][0]["total"] == 16
