"""A later release, with new verbs and a new setting, opens and reads all that this one does.

The later release is a copy of the package with the few lines that it would add.
"""

import json
import shutil
import subprocess

import pytest

from scorekeeper.notation.names import RESERVED_WORDS
from tests.compatibility.frozen import EVERY_GAME, GROWTH, released_part, standings_in
from tests.running import ROOT, Yacht, finish

NEW_VERBS = """
    Verb("series", "", Topic.RECORDS, "A new command.", ("series",)),
    Verb("seat", "LATECOMER", Topic.MEND, "A new entry.", ("seat Cy",), table_lines.read_join),
"""
ADDITIONS = [
    ("notation/verbs.py", "_TABLE = (", NEW_VERBS),
    (
        "engine/settings.py",
        'on its own."""\n',
        '    dice_cup: bool = _setting(False, "New", _SWITCH)\n',
    ),
    ("store/migrations.py", "_DEFAULTS: dict[str, Any] = {", '"dice_cup": False,'),
]


class LaterYacht(Yacht):
    def __init__(self, home, package_folder):
        super().__init__(home)
        self.package_folder = package_folder

    def attempt(self, *arguments, stdin=""):
        """`python -m` finds the package in its working folder first."""
        process = self.start(*arguments, cwd=self.package_folder, stdin=subprocess.PIPE)
        process.stdin.write(stdin.encode())
        return finish(process)


@pytest.fixture(scope="module")
def package_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("later release")
    shutil.copytree(ROOT / "scorekeeper", folder / "scorekeeper")
    for file, after, addition in ADDITIONS:
        path = folder / "scorekeeper" / file
        source = path.read_text("utf-8")
        assert source.count(after) == 1, f"{file} has changed shape; add the line elsewhere"
        path.write_text(source.replace(after, after + addition), "utf-8")
    return folder


@pytest.fixture
def later(yacht, package_folder):
    return LaterYacht(yacht.home, package_folder)


def test_the_later_release_has_its_new_verbs_and_setting(later):
    later("play Ann --set dice_cup=true", stdin="seat Cy\n44441\nyacht")
    assert later.json()["rules"] == "calls (house rules: dice_cup=true)"
    assert (later.json()["waiting"], list(later.player("Ann")["boxes"])) == (["Cy"], ["yacht"])
    assert "series is a command" in later.refuses("replay -", stdin="players: Ann\nseries")


@pytest.mark.parametrize(("home", "standings"), EVERY_GAME)
def test_every_frozen_save_opens_in_it(later, home, standings):
    shutil.copytree(home, later.home)
    found = later.json(f"standings --game {standings['game']}")
    assert released_part(found, standings) == standings


def test_players_named_like_its_verbs_are_listed_and_play_on(later):
    shutil.copytree(GROWTH, later.home)
    listed = later("games --json")
    assert (len(json.loads(listed.out)), listed.err) == (2, "")
    later("resume 1")
    later("score Tally 11111 ones")
    later.enter("merge 11112 ones", "Scratch call 1s", "scratch 11123", "Scratch score")
    ones = [later.player(name)["boxes"]["ones"]["points"] for name in ("Tally", "Merge", "Scratch")]
    assert ones == [5, 4, 6]
    replayed = later("replay - --json", stdin=later("export").out)
    assert {**json.loads(replayed.out), "game": 1} == later.json()


def test_a_released_transcript_keeps_its_meaning_in_it(later):
    replayed = later.json("replay", GROWTH / "transcript.txt")
    standings = standings_in(GROWTH)[0]
    assert released_part({**replayed, "game": 1}, standings) == standings


def test_its_verbs_can_be_new_players_names_and_yacht_in_front_reaches_the_command(later):
    later("new Tally Merge")
    later("join Scratch")
    lines = "Tally 44441 4s\ntally\nyacht tally\nseat Series\nseries 12345 ss\nyacht series"
    result = later.attempt("play", stdin=lines)
    assert 'Line 2: "tally": That names a player only' in result.err
    assert "no game is finished yet" in result.out
    assert 'Line 6: "yacht series": series works only in a shell' in result.err
    assert (later.player("Tally")["total"], later.player("Series")["total"]) == (16, 30)


def test_the_words_that_cannot_be_names_are_those_of_the_first_release():
    first_release = (
        "call throw score tiebreak timeup fix join leave rename undo redo new play timer card "
        "standings log rules replay games resume delete rematch import export stats odds hint "
        "review help quit"
    )
    assert sorted(RESERVED_WORDS) == sorted(first_release.split())
