"""Where an export may go, and what becomes of links, modes and streams."""

import errno
import os
import stat
import threading

import pytest

from tests.running import Yacht, posix_only


@pytest.fixture(autouse=True)
def game(yacht, tmp_path, monkeypatch):
    yacht("play Ann", stdin="44441 4s")
    monkeypatch.chdir(tmp_path)


def everything_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def export_to(file):
    return "export", "--format", "transcript", "-o", file, "--force"


@pytest.mark.parametrize(
    "place",
    [
        *("games/1.json", "games/2.json", "games/../games/1.json", "current", "deleted/1"),
        *("locks/1.lock", "clocks/1.json", "cache/solve.bin", "cache", "games/.1.json.tmp"),
    ],
)
def test_nothing_is_exported_over_our_own_files(yacht, place):
    before = everything_in(yacht.home)
    assert "keeps its games" in yacht.refuses(*export_to(f"home/{place}"))
    assert everything_in(yacht.home) == before


@posix_only
def test_nor_by_way_of_a_link_in_either_direction(yacht, tmp_path):
    save = yacht.home / "games/1.json"
    (tmp_path / "soft").symlink_to(save)
    (tmp_path / "hard").hardlink_to(save)
    (tmp_path / "folder").symlink_to(save.parent)
    (tmp_path / "away").write_text("a damaged save")
    save.with_name("7.json").symlink_to(tmp_path / "away")
    for file in ("soft", "hard", "folder/3.json", "away"):
        assert "keeps its games" in yacht.refuses(*export_to(file))


def test_nor_over_a_game_in_another_home(yacht, tmp_path):
    other = Yacht(tmp_path / "other")
    other("new Bob")
    yacht.refuses(*export_to("other/games/1.json"))
    assert other.json()["waiting"] == ["Bob"]


def test_the_rest_of_the_home_folder_is_the_users_and_so_is_an_earlier_json_export(yacht):
    for _ in range(2):
        yacht("export -o home/night.json --force")
    assert '"total": 16' in (yacht.home / "night.json").read_text("utf-8")


@pytest.mark.parametrize("file", ["/dev/stdout", "/dev/fd/1", "all.txt"])
@posix_only
def test_a_stream_is_added_to(yacht, tmp_path, file):
    (tmp_path / "all.txt").write_text("earlier\n")
    with (tmp_path / "all.txt").open("ab") as appending:
        assert yacht.process(*export_to(file), stdout=appending).code == 0
    assert (tmp_path / "all.txt").read_text("utf-8") == "earlier\n" + yacht("export").out


@posix_only
def test_a_named_pipe_is_written_to(yacht, tmp_path):
    pipe, received = tmp_path / "pipe", []
    os.mkfifo(pipe)
    reader = threading.Thread(target=lambda: received.append(pipe.read_text("utf-8")))
    reader.start()
    yacht("export -o pipe")
    reader.join()
    assert (received, pipe.is_fifo()) == ([yacht("export").out], True)


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
@pytest.mark.parametrize("mode", [0o600, 0o664])
@posix_only
def test_a_replaced_file_keeps_its_mode_and_its_links(yacht, tmp_path, link, mode):
    real = tmp_path / "real.txt"
    real.write_text("earlier, and longer than the export " * 9)
    real.chmod(mode)
    getattr(tmp_path / "link.txt", link)(real)
    yacht("export -o link.txt --force")
    assert real.samefile("link.txt")
    assert (real.read_text("utf-8"), stat.S_IMODE(real.stat().st_mode)) == (
        yacht("export").out,
        mode,
    )


@posix_only
def test_a_save_that_is_a_link_stays_one_and_keeps_its_mode(yacht, tmp_path):
    save, real = yacht.home / "games/1.json", tmp_path / "synced.json"
    save.rename(real)
    real.chmod(0o600)
    save.symlink_to(real)
    yacht("score 66666 5k")
    assert (save.readlink(), stat.S_IMODE(real.stat().st_mode)) == (real, 0o600)
    assert "yacht" in real.read_text("utf-8").partition('"entries"')[2]


@posix_only
def test_a_link_to_anything_but_a_file_is_never_written_over(yacht, tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (yacht.home / "current").unlink()
    (yacht.home / "current").symlink_to(tmp_path / "pipe")
    assert "not a file" in yacht.refuses("resume 1")
    assert (tmp_path / "pipe").is_fifo()


@posix_only
def test_a_name_as_long_as_a_name_can_be_is_written_and_a_longer_one_refused(yacht, tmp_path):
    yacht("export", "-o", "é" * 125 + ".txt")
    assert "too long" in yacht.refuses("export", "-o", "x" * 300 + ".txt")


@pytest.mark.parametrize(
    "command",
    [
        "export -o loop --force",
        "export -o loop/a.txt",
        "replay loop",
        "rules ./loop",
        "new Di --home loop",
    ],
)
@posix_only
def test_a_link_loop_is_named(yacht, tmp_path, command):
    (tmp_path / "loop").symlink_to("loop")
    assert "links lead round in a loop" in yacht.refuses(command)


@pytest.mark.parametrize("code", [errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP])
@posix_only
def test_a_file_system_without_locks_is_named(yacht, monkeypatch, code):
    def flock(*_):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr("fcntl.flock", flock)
    for command in ("score 66666 5k", "new Di", "delete 1 --yes"):
        assert "cannot lock files" in yacht.refuses(command)
    yacht("card")


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("standings -o result.png", ".txt, .md or .json"),
        ("standings -o result.HTML", "use print"),
        ("standings --json -o result.csv", ".json or .txt"),
        ("rules -o ours.pdf", ".toml"),
    ],
)
def test_an_ending_that_promises_another_kind_of_file_is_refused(yacht, tmp_path, line, kinds):
    yacht("new Ann")
    *words, name = line.split()
    assert kinds in " ".join(yacht.refuses(*words, tmp_path / name).split())
    assert not (tmp_path / name).exists()


def test_standings_in_a_file_named_json_are_json(yacht, tmp_path):
    yacht("new Ann")
    yacht("standings", "-o", tmp_path / "result.json")
    assert (tmp_path / "result.json").read_text("utf-8") == yacht("standings --json").out
