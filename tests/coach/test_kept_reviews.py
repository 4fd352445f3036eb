"""The cache of reviews: used, never stale, harmless when damaged, and gone with its game."""

import json
import shutil

import pytest

from scorekeeper.coach import reviews
from scorekeeper.records.games import delete_game
from scorekeeper.store.folder import Folder
from tests.running import Yacht

SHORT_CARD = "set: boxes=1s,2s,3s,4s,5s,6s"
TURNS = ["11123 1s", "22234 2s", "66633 3s", "44456 4s", "55561 5s", "61234 6s"]


def add_game(yacht, day, names=("Ann", "Bob")):
    lines = [
        f"{name} {turn.replace('123', '124') if seat else turn}"
        for turn in TURNS
        for seat, name in enumerate(names)
    ]
    header = [f"date: 2026-01-{day:02}", SHORT_CARD, f"players: {', '.join(names)}"]
    yacht("import -", stdin="\n".join([*header, *lines]))


@pytest.fixture
def kept(yacht):
    """Two games, both reviewed."""
    add_game(yacht, 1)
    add_game(yacht, 9, ("Bob", "Cy"))
    yacht("review --all")
    return yacht


@pytest.fixture
def reviewed(monkeypatch):
    """The names on the cards that are reviewed from here on."""
    names, review_of = [], reviews.review_of

    def watched(coach, player):
        names.append(player.name)
        return review_of(coach, player)

    monkeypatch.setattr(reviews, "review_of", watched)
    return names


def afresh(yacht, command="review --all"):
    copy = yacht.home.with_name("afresh")
    shutil.copytree(yacht.home, copy, ignore=shutil.ignore_patterns("cache"))
    return Yacht(copy).json(command)


def test_only_cards_not_seen_before_are_reviewed(yacht, reviewed):
    add_game(yacht, 1)
    yacht("review Bob --all")
    yacht("review --all")
    add_game(yacht, 9, ("Cy", "Di"))
    first = yacht.json("review --all")
    assert yacht.json("review --all") == first
    assert reviewed == ["Bob", "Ann", "Cy", "Di"]
    assert first == afresh(yacht)


def test_the_second_review_loads_no_numpy(kept):
    imports = kept.process("review --all", env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    assert "scorekeeper.coach.habits" in imports
    assert "numpy" not in imports


@pytest.mark.parametrize(
    "change",
    [
        "fix Ann 3s --dice 33366 --game 1",
        "undo --game 1",
        "rename Ann Di --game 1",
        "leave Ann --game 1 && join Di --game 1",
        "edit 1 --set calls=false",
        "edit 1 --date 2026-02-01",
        "merge Cy Ann",
        "delete 1 --yes",
    ],
)
def test_every_change_shows(kept, change):
    before = kept.json("review --all")
    if change.startswith("leave"):
        kept("undo --game 1")
    for command in change.split(" && "):
        kept(command)
    assert before != kept.json("review --all") == afresh(kept)


def test_a_save_edited_by_hand_shows(kept):
    before, path = kept.json("review --all"), kept.home / "games/1.json"
    save = json.loads(path.read_text(encoding="utf-8"))
    save["game"]["1"]["entries"].pop()
    path.write_text(json.dumps(save), encoding="utf-8")
    assert before != kept.json("review --all") == afresh(kept)


@pytest.mark.parametrize("damage", ["empty", "cut", "figure", "swapped", "folder", "no folder"])
def test_damage_changes_nothing(kept, damage):
    before, path = kept.json("review --all"), kept.home / "cache/reviews/1"
    data = path.read_bytes()
    path.unlink()
    if damage == "folder":
        path.mkdir()
    elif damage == "no folder":
        shutil.rmtree(path.parent)
        path.parent.write_text("in the way")
    else:
        other = path.with_name("2").read_bytes()
        spoilt = {"empty": b"", "cut": data[:-9], "figure": data.replace(b"[", b"[1")}
        path.write_bytes(spoilt.get(damage, other))
    assert kept.json("review --all") == before
    assert kept("review --all").err == ""
    kept("delete 1 --yes")


def test_a_review_goes_with_its_game(kept):
    folder = kept.home / "cache/reviews"
    for number in (1, 11):
        (folder / f".{number}.77.88.tmp").write_text("left by a killed write")
    kept("delete 1 --yes")
    assert {path.name for path in folder.iterdir()} == {"2", ".11.77.88.tmp"}


def test_a_game_deleted_during_its_review_leaves_none(yacht, monkeypatch):
    add_game(yacht, 1, ["Ann"])
    review_of = reviews.review_of

    def deleting(coach, player):
        delete_game(Folder(yacht.home), 1)
        return review_of(coach, player)

    monkeypatch.setattr(reviews, "review_of", deleting)
    yacht("review --all")
    assert list(yacht.home.glob("cache/reviews/*")) == []


def test_a_script_sees_its_own_entries_before_they_are_saved(kept):
    before = kept.json("review --all")
    printed = kept("play", stdin="fix Bob 3s 33366\nreview --all --json").out
    in_the_script = json.loads(next(it for it in printed.splitlines() if it.startswith("[{")))
    assert before != in_the_script == afresh(kept)
