"""A player's name outranks any word of the program's, so a new command takes no name away."""

import json
import shutil

import pytest

from scorekeeper.notation.lines import read_line
from scorekeeper.notation.words import VERBS
from tests.compatibility.frozen import GROWTH, released_part, standings_in
from tests.games import enter, table


def test_players_named_like_later_commands_are_listed_and_play_on(yacht):
    shutil.copytree(GROWTH, yacht.home)
    listed = yacht("games --json")
    assert (len(json.loads(listed.out)), listed.err) == (2, "")
    yacht("resume 1")
    yacht("score Tally 11111 ones")
    yacht.enter("merge 11112 ones", "Scratch call 1s", "scratch 11123", "Scratch score")
    ones = [yacht.player(name)["boxes"]["ones"]["points"] for name in ("Tally", "Merge", "Scratch")]
    assert ones == [5, 4, 6]
    replayed = yacht("replay - --json", stdin=yacht("export").out)
    assert {**json.loads(replayed.out), "game": 1} == yacht.json()


def test_a_released_transcript_with_such_names_keeps_its_meaning(yacht):
    replayed = yacht.json("replay", GROWTH / "transcript.txt")
    standings = standings_in(GROWTH)[0]
    assert released_part({**replayed, "game": 1}, standings) == standings


@pytest.mark.parametrize("other", ["Ann", "Yacht"])
def test_any_command_can_be_a_name_and_yacht_in_front_reaches_the_command(yacht, other):
    yacht("new", "Undo", "Tally", other)
    lines = "Undo 44441 4s\nTally 12345 ss\nyacht undo\nyacht tally\nundo\ntally"
    result = yacht.attempt("play", stdin=lines)
    assert 'Line 5: "undo": That names a player only' in result.err
    assert 'Line 6: "tally": That names a player only' in result.err
    assert "If it is a command, type yacht undo." in result.err
    assert "2 lines refused" in result.err
    assert "no game is finished yet" in result.out
    assert (yacht.player("Undo")["total"], yacht.player("Tally")["total"]) == (16, 0)


@pytest.mark.parametrize("name", VERBS)
def test_an_export_comes_back_whatever_verb_a_player_is_named_for(yacht, name):
    yacht("new", name, "Yacht")
    for line in (
        *(f"call {name} 6s", f"throw {name} 66123", f"keep {name} 66", f"undo {name}", "timeup"),
        *("score Yacht 11111 yacht", f"fix {name} 6s 66661", "join Cy", f"reseat Cy {name} Yacht"),
        *(f"leave {name}", f"join {name}", f"rename {name} Di", f"rename Di {name}"),
    ):
        yacht(line)
    replayed = yacht("replay - --json", stdin=yacht("export").out)
    assert {**json.loads(replayed.out), "game": 1} == yacht.json()


@pytest.mark.parametrize("line", ["oops", "add Cy", "remove Bob", "hold 44", "change Ann 44442"])
def test_yacht_may_stand_before_an_everyday_word(line):
    game = enter(table(), "Ann 44426").game
    assert read_line(f"yacht {line}", game) == read_line(line, game)


def test_a_player_called_yacht_takes_no_line_that_is_for_another(yacht):
    yacht("new Yacht Ann")
    yacht.enter("scratch yacht", "Ann 44441 4s", "yacht fix Ann fours 44411")
    yacht.enter("yacht rename Ann to Annie", "Yacht call 6s", "scratch yacht")
    assert yacht.player("Annie")["total"] == 12
    boxes = yacht.player("Yacht")["boxes"]
    assert (boxes["yacht"]["points"], boxes["sixes"]["points"]) == (0, 0)
