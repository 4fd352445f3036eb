"""Games saved by a release open, whole, in every later one. Never regenerate these files."""

import json
import shutil
from pathlib import Path

import pytest

FORMAT_1 = Path(__file__).with_name("format-1")
STANDINGS = json.loads((FORMAT_1 / "standings.json").read_bytes())


def released_part(found, released):
    """What was found, without the keys that have been added since."""
    if isinstance(released, dict) and released:
        return {key: released_part(found[key], value) for key, value in released.items()}
    if isinstance(released, list):
        return [released_part(*pair) for pair in zip(found, released, strict=True)]
    return found


@pytest.fixture
def old(yacht):
    shutil.copytree(FORMAT_1, yacht.home)
    return yacht


@pytest.mark.parametrize("standings", STANDINGS, ids=lambda each: each["rules"][:12])
def test_a_format_1_game_opens_with_the_same_standings(old, standings):
    assert released_part(old.json(f"standings --game {standings['game']}"), standings) == standings


def test_format_1_games_are_listed_counted_and_played_on(old):
    assert [game["status"] for game in old.json("games")] == [each["status"] for each in STANDINGS]
    assert sum(record["games"] for record in old.json("stats")) == 5
    assert "Ann wins" in old("tiebreak Ann 2").out
    assert "Ann scores 56 in Choice" in old("redo 2 --game 3").words


def test_a_released_transcript_replays_the_same(yacht):
    replayed = yacht.json("replay", FORMAT_1 / "transcript.txt")
    assert released_part({**replayed, "game": 3}, STANDINGS[2]) == STANDINGS[2]


def test_the_format_1_games_hold_every_kind_of_entry():
    saves = [json.loads(path.read_bytes())["game"]["1"] for path in FORMAT_1.glob("games/*.json")]
    assert {entry["do"] for save in saves for entry in save["entries"]} == {
        *("call", "throw", "score", "tiebreak", "timeup", "fix", "join", "leave", "rename")
    }
    assert any(save["undone"] for save in saves)
