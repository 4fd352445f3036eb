import json
import os
import stat
import sys
import zlib

import pytest

from scorekeeper import disk
from scorekeeper.engine.log import Travel
from scorekeeper.store.database import read_document
from scorekeeper.store.documents import decode
from scorekeeper.store.folder import Folder
from tests.compatibility.frozen import FORMAT_1, FORMAT_2
from tests.running import EXAMPLES


def edited(change):
    def edit(data):
        tables = json.loads(data)
        change(tables["game"]["1"])
        return json.dumps(tables).encode()

    return edit


@pytest.fixture
def save(yacht):
    yacht("new Cy")
    yacht("new Ann Bob")
    yacht("score Ann 44441 4s")
    return yacht.home / "games/2.json"


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (lambda data: b"", "it is empty"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"\xff\x00" * 9, "not JSON"),
        (lambda data: b"[" * 100_000, "not JSON"),
        (lambda data: b"{}", "does not hold one game"),
        (lambda data: b"null", "does not hold one game"),
        (edited(lambda game: game.update(format=99)), "newer format"),
        (edited(lambda game: game.pop("format")), "no format version"),
        (edited(lambda game: game.update(seats=["Ann", "\x1b[2J"])), "its seats"),
        (edited(lambda game: game["rules"].update(yacht=-1)), "its rules"),
        (edited(lambda game: game["entries"][0].update(dice=[7] * 5)), "entry 1"),
        (edited(lambda game: game["entries"][0].update(seat=-1)), "entry 1"),
        (edited(lambda game: game["entries"].append(game["entries"][0])), "entry 2"),
        (edited(lambda game: game.update(undone=[{"do": "timeup"}, {}])), 'entry 2 under "undone"'),
        (edited(lambda game: game.update(undone=[{}, {"do": "timeup"}])), 'entry 1 under "undone"'),
        (edited(lambda game: game.pop("undone")), 'its list "undone"'),
        (lambda data: data.replace(b'"box"', b'"Box"'), "may be box mistyped"),
        (lambda data: data.replace(b'"dice"', b'"kept"', 1), "no dice"),
        (lambda data: data.replace(b'"box"', b'"seat"'), '"seat" stands twice'),
    ],
)
def test_a_damaged_save_is_named_never_overwritten_and_stops_no_other(
    yacht, save, damage, complaint
):
    save.write_bytes(damage(save.read_bytes()))
    for command in ("score Bob 12345 ss", "undo", "card", "resume 2", "rematch", "play"):
        message = yacht.refuses(command)
        assert complaint in message
        assert str(save) in message
    for command in ("games", "stats"):
        assert complaint in yacht(command).err
    assert [game["game"] for game in yacht.json("games")] == [1]
    yacht("score 12345 ss --game 1")
    assert "Game 3" in yacht("new Di").out


def test_the_entries_are_the_truth_in_a_hand_edited_save(yacht, save):
    def change(game):
        game["entries"][0]["dice"] = [4, 4, 4, 4, 4]
        game["card"]["status"] = "finished"

    save.write_bytes(edited(change)(save.read_bytes()))
    assert yacht.player("Ann")["total"] == 20
    assert yacht.json("games")[1]["status"] == "playing"


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.update(card=None),
        lambda game: game.update(names=["\x1b[2J"]),
        lambda game: game["card"].update(winners=[]),
        lambda game: game["card"]["players"][0].update(total="many"),
        lambda game: game["card"]["players"][0]["boxes"].pop("yacht"),
        lambda game: game["card"]["players"][0]["boxes"]["yacht"].update(dice=[7]),
    ],
)
def test_a_broken_card_is_recomputed_even_under_a_matching_checksum(yacht, change):
    def with_new_checksum(game):
        change(game)
        del game["check"]
        game["check"] = zlib.crc32(json.dumps(game).encode())

    yacht("import", EXAMPLES / "solo-game.txt")
    before, save = (yacht("games"), yacht("stats Ann")), yacht.home / "games/1.json"
    save.write_bytes(edited(with_new_checksum)(save.read_bytes()))
    assert (yacht("games"), yacht("stats Ann")) == before


@pytest.mark.parametrize("pointer", [None, b"", b"\xff\x00", b"-1", b"77"])
def test_without_a_sound_pointer_no_game_is_guessed_at(yacht, save, pointer):
    current = yacht.home / "current"
    current.unlink() if pointer is None else current.write_bytes(pointer)
    assert "yacht resume 2" in yacht.refuses("score 12345 ss")
    yacht("resume 2")
    assert yacht.player("Ann")["total"] == 16


def test_a_game_started_after_a_wild_pointer_is_listed(yacht, save):
    (yacht.home / "current").write_text("9" * 30)
    yacht("new Di")
    assert [game["game"] for game in yacht.json("games")] == [1, 2, 10**30]


def test_a_game_is_not_created_if_it_cannot_be_made_current(yacht):
    (yacht.home / "current").mkdir(parents=True)
    assert "Cannot write" in yacht.refuses("new Ann")


def test_a_home_that_is_a_file_is_an_error(yacht):
    yacht.home.write_text("in the way")
    for command in ("new Ann", "games", "card"):
        assert str(yacht.home) in yacht.refuses(command)


def test_a_replace_that_is_refused_for_a_moment_is_tried_again(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(), PermissionError()], type(tmp_path).replace

    def reluctant(source, target):
        if refusals:
            raise refusals.pop()
        replace(source, target)

    monkeypatch.setattr(type(tmp_path), "replace", reluctant)
    disk.write_atomically(tmp_path / "file", b"whole")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("file", b"whole")]


def test_a_file_is_synced_whole_before_it_is_put_in_place_and_its_folder_after(
    tmp_path, monkeypatch
):
    path, syncs = tmp_path / "file", []
    path.write_bytes(b"old")

    def record(descriptor):
        found = os.fstat(descriptor)
        what = "the folder" if stat.S_ISDIR(found.st_mode) else f"{found.st_size} bytes"
        syncs.append((what, path.read_bytes()))

    monkeypatch.setattr(os, "fsync", record)
    if sys.platform == "darwin":
        monkeypatch.delattr("fcntl.F_FULLFSYNC")
    disk.write_atomically(path, b"whole")
    assert syncs[:1] == [("5 bytes", b"old")]
    if os.name == "posix":  # Windows cannot sync a folder
        assert syncs[1:] == [("the folder", b"whole")]


def test_an_entry_that_fails_to_save_is_not_remembered_by_the_process(yacht, save):
    folder = Folder(yacht.home)
    with pytest.raises(RuntimeError), folder.holding(2) as held:
        held.saved.log.enter(Travel("undo"))
        held.is_edited = True
        raise RuntimeError
    assert len(folder.load(2).log.steps) == 1


@pytest.mark.parametrize("home", [FORMAT_1, FORMAT_2])
def test_every_mistyped_key_of_every_kind_of_entry_and_of_the_rules_is_damage(home):
    tried = set()
    for path in home.glob("games/*.json"):
        document = read_document(path)
        for fields in [document["rules"], *document["entries"], *document["undone"]]:
            for key in [key for key in fields if (fields.get("do"), key) not in tried]:
                tried.add((fields.get("do"), key))
                fields[key.title()] = fields.pop(key)
                with pytest.raises(ValueError, match="cannot be read"):
                    decode(1, document)
                fields[key] = fields.pop(key.title())
    assert len(tried) > 30
