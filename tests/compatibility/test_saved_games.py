"""Games saved by a release open, whole, in every later one."""

import json
import shutil
import time
from contextlib import closing

import pytest

from scorekeeper.store.folder import Folder
from scorekeeper.table.table import Table
from tests.compatibility.frozen import (
    EVERY_GAME,
    FORMAT_1,
    FORMAT_2,
    FORMAT_3,
    GROWTH,
    LEAVERS,
    PHONES,
    POINTS,
    SHEETS,
    released_part,
    standings_in,
)
from tests.phones.in_process import Phone

STANDINGS = standings_in(FORMAT_1)


@pytest.fixture
def old(yacht):
    shutil.copytree(FORMAT_1, yacht.home)
    return yacht


@pytest.mark.parametrize(("home", "standings"), EVERY_GAME)
def test_a_frozen_game_opens_with_the_same_standings(yacht, home, standings):
    shutil.copytree(home, yacht.home)
    found = yacht.json(f"standings --game {standings['game']}")
    assert released_part(found, standings) == standings


def test_format_1_games_are_listed_counted_and_played_on(old):
    assert [game["status"] for game in old.json("games")] == [each["status"] for each in STANDINGS]
    assert sum(record["games"] for record in old.json("stats")) == 5
    assert "Ann wins" in old("tiebreak Ann 2").out
    assert "Ann scores 56 in Choice" in old("redo 2 --game 3").words


@pytest.mark.parametrize(("home", "number"), [(FORMAT_1, 3), (GROWTH, 1), (FORMAT_2, 1)])
def test_a_released_transcript_replays_the_same(yacht, home, number):
    replayed = yacht.json("replay", home / "transcript.txt")
    standings = standings_in(home)[number - 1]
    assert released_part({**replayed, "game": number}, standings) == standings


def test_the_format_1_games_hold_every_kind_of_entry():
    saves = [json.loads(path.read_bytes())["game"]["1"] for path in FORMAT_1.glob("games/*.json")]
    assert {entry["do"] for save in saves for entry in save["entries"]} == {
        *("call", "throw", "score", "tiebreak", "timeup", "fix", "join", "leave", "rename")
    }
    assert any(save["undone"] for save in saves)


def test_the_format_2_games_hold_every_kind_of_entry_and_key_that_it_added():
    saves = [json.loads(path.read_bytes())["game"]["1"] for path in FORMAT_2.glob("games/*.json")]
    entries = [entry for save in saves for entry in save["entries"]]
    assert {save["format"] for save in saves} == {2}
    assert {entry["do"] for entry in entries} >= {
        *("place", "fix_throw", "fix_call", "take_back", "reseat")
    }
    assert {(entry["do"], key) for entry in entries for key in entry} >= {
        *(("score", "points"), ("score", "called"), ("fix", "points"), ("fix", "owner"))
    }


def test_the_format_3_games_hold_every_kind_of_entry_and_key_that_it_added():
    saves = [json.loads(path.read_bytes())["game"]["1"] for path in FORMAT_3.glob("games/*.json")]
    assert {save["format"] for save in saves} == {3}
    assert {(entry["do"], key) for save in saves for entry in save["entries"] for key in entry} >= {
        *(("keep", "keeps"), ("keep", "dice"), ("fix_bonus", "points")),
        *(("score", "bonus"), ("score", "as_written"), ("fix", "bonus")),
    }


def test_the_format_3_games_hold_every_kind_of_entry_between_them():
    paths = [*FORMAT_3.glob("games/*.json"), *PHONES.glob("games/*.json")]
    saves = [json.loads(path.read_bytes())["game"]["1"] for path in paths]
    assert {entry["do"] for save in saves for entry in save["entries"]} == {
        *("call", "throw", "keep", "score", "place", "tiebreak", "timeup", "take_back", "join"),
        *("fix", "fix_bonus", "fix_throw", "fix_call", "leave", "rename", "reseat"),
    }
    assert any(save.get("receipts") for save in saves)


def test_a_game_that_phones_were_playing_goes_on_with_its_timer_once_they_scan_again(yacht):
    shutil.copytree(PHONES, yacht.home)
    (seats,) = yacht.home.glob("phones/*")
    seats.write_text(json.dumps(json.loads(seats.read_bytes()) | {"began": time.time()}))
    with closing(Phone(yacht.home, 4, (PHONES / "cookie.txt").read_text().strip())) as old_page:
        answer = old_page.ask("GET", "/")
        assert (answer.status, b"scan the code" in answer.body) == (403, True)
    with closing(Phone(yacht.home, 4)) as phone:
        phone.tap("sit", "Di")
        assert phone.tap("score", "Di", box="little_straight").status == 200
    assert [yacht.player(name)["total"] for name in ("Ann", "Bob", "Di")] == [32, 18, 30]
    assert Table(Folder(yacht.home), 4).clock.settings == (True, 600)


@pytest.mark.parametrize(("home", "standings"), EVERY_GAME)
def test_a_frozen_game_is_saved_in_format_4_with_an_author_for_new_entries_alone(
    yacht, home, standings
):
    shutil.copytree(home, yacht.home)
    number, name = standings["game"], standings["players"][0]["name"]
    yacht(f"resume {number}")
    yacht("rename", name, "to", "Newname")
    save = json.loads(yacht.saves()[f"{number}.json"])["game"]["1"]
    *old, new = save["entries"]
    assert (save["format"], new["by"], [it for it in old if "by" in it]) == (4, "laptop", [])
    assert abs(new["at"] - time.time()) < 600
    yacht("undo")
    assert released_part(yacht.json(), standings) == standings


@pytest.mark.parametrize("standings", standings_in(POINTS))
def test_points_that_earned_no_bonus_keep_their_total_when_saved_again_or_exported(
    yacht, standings
):
    shutil.copytree(POINTS, yacht.home)
    yacht(f"resume {standings['game']}")
    yacht.enter("undo", "redo", "edit --set max_players=9", "edit --set max_players=100")
    assert released_part(yacht.json(), standings) == standings
    replayed = json.loads(yacht("replay - --json", stdin=yacht("export").out).out)
    assert replayed == {**yacht.json(), "game": None}


def test_new_points_in_such_a_game_earn_their_bonus(yacht):
    shutil.copytree(POINTS, yacht.home)
    assert "(bonus of 100)" in yacht("score twos 10 --game 1").words
    yacht("fix Ann sixes 66666 --game 1")
    assert yacht.json("standings --game 1")["players"][0]["yacht_bonus"] == 200


def test_a_format_1_game_is_left_as_it_is_until_an_entry_saves_it_in_todays_format(old):
    before = old.saves()
    old("log --game 3")
    assert old.saves() == before
    old("redo --game 3")
    was, now = (json.loads(saves["3.json"])["game"]["1"] for saves in (before, old.saves()))
    assert (was["format"], now["format"]) == (1, 4)
    assert now["entries"] == [*was["entries"], was["undone"][-1]]


@pytest.mark.parametrize("standings", standings_in(LEAVERS))
def test_a_tie_break_that_a_leaver_restarted_keeps_its_result_when_saved_again_or_exported(
    yacht, standings
):
    shutil.copytree(LEAVERS, yacht.home)
    yacht(f"resume {standings['game']}")
    for line in ("undo", "redo"):
        yacht(line)
    assert released_part(yacht.json(), standings) == standings
    replayed = json.loads(yacht("replay - --json", stdin=yacht("export").out).out)
    assert replayed == {**yacht.json(), "game": None}


def test_what_was_undone_after_such_a_restart_can_be_redone_and_new_leavers_restart_nothing(yacht):
    shutil.copytree(LEAVERS, yacht.home)
    assert "Cy wins" in yacht("redo 2 --game 3").words
    yacht("undo 2 --game 3")
    assert "Bob wins" in yacht("leave Ann --game 3").words


def test_a_game_saved_before_the_yacht_bonus_is_still_known_when_imported_again(old):
    assert "was not saved twice" in old("import -", stdin=old("export --game 1").out).words
    assert all(record["yacht_bonus"] == 0 for record in old.json("stats Ann"))


def test_events_and_merged_names_are_kept(yacht):
    shutil.copytree(SHEETS, yacht.home)
    assert [game["event"] for game in yacht.json("games")] == ["Cabin", None, None, None, "Cabin"]
    totals = {each["name"]: each["total"] for each in yacht.json("tally --all")["players"]}
    assert totals == {"Zoë": 938, "Bob": 811, "Ann": 153}


def test_a_format_1_game_has_no_event_until_it_is_given_one(old):
    assert {game["event"] for game in old.json("games")} == {None}
    old("edit 1-9 --event Cabin")
    assert {game["event"] for game in old.json("games")} == {"Cabin"}
    for standings in STANDINGS:
        found = old.json(f"standings --game {standings['game']}")
        assert released_part(found, standings) == standings
