"""A game from a sheet, once it is saved."""

import json
import random
from pathlib import Path

import pytest

from tests.running import EXAMPLES
from tests.spreadsheets.seasons import as_a_list, random_season
from tests.spreadsheets.sheets import as_card, changed

PAPER, SEASON = EXAMPLES / "paper-card.csv", EXAMPLES / "season-list.csv"


def test_nothing_claims_to_know_its_rounds(yacht):
    yacht("import", PAPER)
    assert "Best turn: Zoë, with 50 in Yacht." in yacht("standings").out
    assert "round" not in yacht("standings").out
    page = yacht("export --format html").out
    assert "<polyline" not in page and "Running totals" not in page
    assert "Final standings" in page
    assert "sheet Ann unknown Sixes, called 36 " in yacht("log").words
    assert [review["choices"] for review in yacht.json("review")] == [[], [], []]
    rounds = {line.split(",")[2] for line in yacht("export --format csv").out.splitlines()[1:]}
    assert rounds == {""}


@pytest.mark.parametrize("file", ["game.txt", "game.csv", "game.xlsx"])
@pytest.mark.parametrize(("source", "rules"), [(PAPER, "calls"), (SEASON, "yahtzee")])
def test_it_comes_back_from_each_export(sheet, yacht, file, source, rules):
    yacht("import", source, "--rules", rules)
    yacht(f"--game 1 export -o {file}")
    assert {**yacht.json(f"replay {file} --rules {rules}"), "game": 1} == yacht.json(
        "standings --game 1"
    )
    assert "already game 1" in yacht(f"import {file} --rules {rules}").words


def test_a_box_can_be_fixed_without_earning_its_bonus_twice(yacht):
    yacht("import", SEASON, "--rules", "yahtzee")
    yacht("resume 1")
    yacht("fix Zoe chance 55555")
    assert (yacht.player("Zoe")["total"], yacht.player("Zoe")["yacht_bonus"]) == (388, 100)
    assert yacht.json("stats Zoe")[0]["yacht_bonus"] == 100


def test_the_last_box_on_the_card_may_have_been_called(yacht):
    yacht("import", PAPER)
    yacht("fix Zoë yacht called")
    assert yacht.player("Zoë")["total"] == 252


def test_a_tie_waits_for_its_dice_unless_the_sheet_has_them(sheet, yacht):
    rows = [[box, zoe, zoe] for box, zoe, _ in as_card()]
    rows[0][2] = "Bob"
    assert [game["status"] for game in sheet.imported(rows, "")] == ["tiebreak"]
    assert "Game 1 is tied for first" in sheet.notes
    (game,) = sheet.games([*rows, ["Tie-break", "4 2", "4 5"]], "")
    assert game["winners"] == ["Bob"]


def test_a_growing_sheet_adds_only_its_new_games_and_the_same_cards_are_one(sheet, yacht):
    nights = random_season(random.Random(1), 3, share_with_boxes=1)
    assert len(sheet.imported(as_a_list(nights[:2]), "")) == 2
    assert len(sheet.imported(as_a_list([*nights, nights[0]._replace(number=9)]), "")) == 3


def test_many_games_are_confirmed_in_a_line(sheet, yacht):
    rows = [["Game", "Zoë", "Bob"], *([game, 100 + game, 200 + game] for game in range(31))]
    command = f"import {sheet.save(rows)} --rules classic --date 2026-01-02"
    assert yacht(command).out.splitlines() == [
        "night.csv has 31 games: 31 saved as games 1 to 31.",
        "Players: Zoë and Bob.",
        "Game 31 is now current.",
    ]
    assert "31 already there" in yacht(command).out


def test_the_command_s_date_and_event_and_the_sheet_s_rules_come_first(sheet):
    rows = [["Date: 2026-01-02"], ["Event", "Cabin"], ["Rules: classic"], *as_card()]
    (game,) = sheet.imported(rows, "")
    assert (game["date"], game["event"], game["rules"]) == ("2026-01-02", "Cabin", "classic")
    _, game = sheet.imported(rows, "--date 2026-03-04 --event Lake --rules yatzy --twins add")
    assert (game["date"], game["event"], game["rules"]) == ("2026-03-04", "Lake", "classic")
    assert sheet.notes.count("\n") == 3


@pytest.mark.parametrize(
    "damage",
    [{"points": {"fours": 13}}, {"points": {"fours": "12"}}, {"called": ["x"]}, {"yacht_bonus": 5}],
)
def test_a_damaged_copied_card_is_named(yacht, damage):
    yacht("import", PAPER)
    path = Path(yacht.home, "games/1.json")
    tables = json.loads(path.read_bytes())
    tables["game"]["1"]["copied"][2] |= damage
    path.write_text(json.dumps(tables))
    assert 'its list "copied" cannot be read' in yacht.refuses("card")


def test_our_csv_is_checked_against_its_dice(sheet, yacht):
    yacht("import", EXAMPLES / "called-game.txt")
    rows = [line.split(",") for line in yacht("export --format csv").out.splitlines()]
    assert "fit the calls rules" in sheet.refusal([row[:8] for row in rows])
    wrong = changed(rows, F2="1 2 3 4 6", G2="FALSE", H2="8")
    assert "cell D2: Ann's 1 2 3 4 6 pays 2 in Twos" in sheet.refusal(wrong, "")


@pytest.mark.parametrize("fix", ["yahtzee 0", "yahtzee 12345", "yahtzee to Bob"])
def test_a_copied_bonus_goes_with_its_yahtzee(yacht, fix):
    yacht("import", SEASON)
    yacht("resume 1")
    assert "Yahtzee bonus of 100 is gone" in yacht(f"fix Zoe {fix}").words
    assert (yacht.player("Zoe")["total"], yacht.player("Zoe")["yacht_bonus"]) == (235, 0)
    yacht("undo")
    assert yacht.player("Zoe")["total"] == 385


def boxes(yacht, name):
    return {key: box["points"] for key, box in yacht.player(name)["boxes"].items()}


@pytest.fixture
def partial(sheet):
    rows = [["Box", "Ann", "Bob"], *([box, "", ""] for box, *_ in as_card()[1:-1])]
    sheet.imported(changed(rows, B2=3, C3=4, B4=9, C4=6), "--blank open")


@pytest.mark.parametrize(
    ("lines", "ann", "bob"),
    [
        (["fix Ann ones to Bob"], {"threes": 9}, {"ones": 3, "twos": 4, "threes": 6}),
        (["fix Ann threes to Bob"], {"ones": 3, "threes": 6}, {"twos": 4, "threes": 9}),
        (
            ["fix Bob twos to Ann", "Bob 44441 4s", "fix Bob fours to Ann"],
            {"ones": 3, "twos": 4, "threes": 9, "fours": 16},
            {"threes": 6},
        ),
    ],
)
def test_a_copied_box_moves_alone_or_swaps_with_the_same_box(partial, yacht, lines, ann, bob):
    yacht.enter(*lines)
    assert (boxes(yacht, "Ann"), boxes(yacht, "Bob")) == (ann, bob)
    assert {
        **json.loads(yacht("replay - --json", stdin=yacht("export").out).out),
        "game": 1,
    } == yacht.json()


def as_in_format_2(yacht, entry):
    path = Path(yacht.home, "games/1.json")
    tables = json.loads(path.read_bytes())
    game = tables["game"]["1"]
    for key in ("away", "imported", "earlier", "file"):
        del game[key]
    game |= {"format": 2, "entries": [entry]}
    path.write_text(json.dumps(tables))


def test_a_released_game_keeps_the_bonus_that_its_fix_left(sheet, yacht):
    yacht("import", SEASON)
    yacht("resume 1")
    as_in_format_2(yacht, {"do": "fix", "seat": 0, "box": "yacht", "dice": [1, 2, 3, 4, 5]})
    assert yacht.player("Zoe")["total"] == 335
    for file in ("game.txt", "game.csv", "game.xlsx"):
        yacht(f"export -o {file}")
        assert yacht.json(f"replay {file}")["players"][0]["total"] == 335


def test_a_released_game_keeps_the_swap_that_its_fix_made(partial, yacht):
    as_in_format_2(yacht, {"do": "fix", "seat": 0, "box": "ones", "owner": 1})
    assert (boxes(yacht, "Ann"), boxes(yacht, "Bob")) == (
        {"twos": 4, "threes": 9},
        {"ones": 3, "threes": 6},
    )


def test_the_yacht_that_a_copied_bonus_rests_on_is_not_taken_back(yacht):
    yacht("import -", stdin="rules: yahtzee\ncopied: Ann, yacht 50, yacht_bonus 100\nplayers: Ann")
    assert "bonus of 100 rests on Yahtzee" in yacht.refuses("undo Ann")
    yacht("fix Ann bonus 0")
    yacht("undo Ann")
    assert yacht.player("Ann")["total"] == 0
