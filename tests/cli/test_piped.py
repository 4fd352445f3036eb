"""Lines piped into `yacht play`."""

import re
import subprocess
import sys

import pytest

from scorekeeper.cli.prompt import input_lines
from scorekeeper.errors import StorageError
from scorekeeper.store import folder
from tests.games import full_rounds
from tests.naive import BOXES
from tests.running import finish


def refused(result):
    return [int(number) for number in re.findall(r"^Line (\d+):", result.err, re.M)]


def totals(yacht, *options):
    return {each["name"]: each["total"] for each in yacht.json("standings", *options)["players"]}


def test_after_a_refusal_no_turn_shifts_to_the_next_player(yacht):
    result = yacht.attempt("play Ann Bob", stdin="44441 4s\n1234 ss\n66666 5k\n23456 bs\n")
    assert (result.code, refused(result)) == (1, [2, 3, 4])
    assert "names nobody" in result.err
    assert totals(yacht) == {"Ann": 16, "Bob": 0}


@pytest.mark.parametrize(
    "line",
    [
        *("66666", "6s*", "call 6s", "6s call", "score 66666 5k", "5k 50", "scratch 5k"),
        *("undo", "yacht undo 1", "redo", "timeup"),
    ],
)
def test_no_line_that_names_nobody_is_entered_after_a_refusal_even_past_a_named_one(yacht, line):
    result = yacht.attempt("play Ann Bob Cy", stdin=f"44441 4s\n1234 ss\nc 12345 ss\n{line}\ncard")
    assert refused(result) == [2, 4]
    assert "names nobody" in result.err
    assert (totals(yacht), yacht.json()["waiting"]) == ({"Ann": 16, "Bob": 0, "Cy": 30}, ["Bob"])


@pytest.mark.parametrize("die", ["5", "tiebreak 5"])
def test_nor_is_a_tie_break_die(yacht, die):
    result = yacht.attempt("play Ann Bob", stdin="\n".join([*full_rounds("Ann Bob"), "7", die]))
    assert (refused(result), yacht.json()["waiting"]) == ([25, 26], ["Ann", "Bob"])


def test_a_refused_look_holds_nothing_up_and_a_new_game_starts_afresh(yacht):
    lines = "hint Zed\n44441 4s\n1234 ss\nnew Cy\n66666 5k\nresume 1\n12345 ss"
    assert refused(yacht.attempt("play Ann Bob", stdin=lines)) == [1, 3, 7]
    assert (totals(yacht), totals(yacht, "--game=2")) == ({"Ann": 16, "Bob": 0}, {"Cy": 50})


@pytest.mark.parametrize("switch", ["new Ann Cy --rules clasic", "resume 9"])
def test_entries_for_a_game_that_was_not_reached_go_into_no_other(yacht, switch):
    lines = f"{switch}\nAnn 44441 4s\nnew Ann\nAnn 66666 5k"
    assert refused(yacht.attempt("play Ann Bob", stdin=lines)) == [1, 2]
    assert (totals(yacht, "--game=1")["Ann"], totals(yacht)["Ann"]) == (0, 50)


LINES = "join Zoë\r\nZoë 44441 4s\r\n\r\njoin 上ਊ\rAnn 12345 ss\nnonsense\n"


@pytest.mark.parametrize("chunk", [1, 3, 2**16])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_piped_lines_are_the_same_however_they_arrive(yacht, monkeypatch, encoding, chunk):
    monkeypatch.setattr(input_lines, "_CHUNK", chunk)
    flag = "" if encoding.startswith("utf-8") else f"--encoding {encoding}"
    assert refused(yacht.attempt(f"play Ann {flag}", stdin=LINES.encode(encoding))) == [6]
    assert totals(yacht) == {"Ann": 30, "Zoë": 16, "上ਊ": 0}


@pytest.mark.parametrize(
    "data", [b"join A\0B\n# and a long comment", b"join \x81\n", b"\xff\xfe\x00\xd8A\0"]
)
def test_a_line_that_is_not_text_is_refused(yacht, data):
    result = yacht.attempt("play Ann", stdin=data)
    assert (refused(result), list(totals(yacht))) == ([1], ["Ann"])
    assert "--encoding" in result.err


@pytest.fixture
def saves(monkeypatch):
    """What had been printed at the moment of each save of a game."""
    printed, write = [], folder.write_document

    def record(path, document):
        printed.append(sys.stdout.buffer.getvalue())
        write(path, document)

    monkeypatch.setattr(folder, "write_document", record)
    monkeypatch.setattr("scorekeeper.cli.prompt.piped._LONGEST_HOLD_SECONDS", 600)
    return printed


def test_a_whole_game_is_saved_once_and_confirmed_only_after_that(yacht, saves):
    yacht("new Ann Bob --rules classic")
    saves.clear()
    lines = [f"{line}\nstandings --json" for line in full_rounds("Ann Bob")]
    out = yacht("play", stdin="\n".join(lines)).out
    assert saves == [b""]
    assert re.findall(r'"round": (\d+)', out)[:5] == ["1", "2", "2", "3", "3"]
    assert out.count(" scores ") == 24


def test_a_command_that_reads_the_saves_sees_the_entries_before_it(yacht):
    out = yacht("play Ann", stdin="\n".join([*full_rounds("Ann"), "games --json", "undo"])).out
    assert '"status": "finished"' in out


def test_if_the_shared_save_fails_each_line_is_confirmed_or_refused_truly(yacht, monkeypatch):
    yacht("new Ann")
    write = folder.write_document

    def with_room_for_two(path, document):
        if len(document["entries"]) > 2:
            raise StorageError("No room.")
        write(path, document)

    monkeypatch.setattr(folder, "write_document", with_room_for_two)
    result = yacht.attempt("play", stdin="\n".join(full_rounds("Ann", BOXES[:4])))
    assert (refused(result), result.out.count(" scores ")) == ([3, 4], 2)
    assert list(yacht.player("Ann")["boxes"]) == BOXES[:2]
    assert "Round 3 of 12" in result.out.splitlines()[-1]


def test_a_script_that_waits_for_each_reply_gets_it_once_the_entry_is_saved(yacht):
    script = yacht.start("play Ann", stdin=subprocess.PIPE)
    script.stdin.write(b"44441 4s\n")
    script.stdin.flush()
    assert b"Ann scores 16" in script.stdout.readline()
    assert totals(yacht) == {"Ann": 16}
    script.stdin.write(b"quit\n")
    script.stdin.flush()
    assert script.wait(60) == 0  # with its input still open
    finish(script)


def test_a_script_may_delete_its_game_and_start_another(yacht):
    yacht("play Ann", stdin="44441 4s\ndelete 1 --yes\nnew Bob\n12345 ss")
    assert totals(yacht) == {"Bob": 30}


def test_reading_stops_after_a_thousand_refused_lines_in_a_row(yacht):
    result = yacht.attempt("play Ann", stdin="Ann 44441 4s\n" + "7\n" * 5000)
    assert (result.code, refused(result)[-1], totals(yacht)) == (1, 1001, {"Ann": 16})
    assert "1,000 lines in a row" in result.err
