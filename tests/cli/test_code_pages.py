"""Text that goes through PowerShell's pipes, or out in an old code page."""

import errno
import io
import json
import os
import re
import subprocess
import sys

import pytest

from scorekeeper.cli.app import run
from scorekeeper.cli.registry import COMMANDS
from tests.running import EXAMPLES, ROOT, finish, windows_only


def test_a_file_redirected_into_play_is_read_as_any_file_is(yacht, tmp_path):
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (tmp_path / "lines.txt").write_bytes("join Zoë\r\nAnn 44441 4s\r\n".encode(encoding))
        with (tmp_path / "lines.txt").open("rb") as file:
            result = yacht.process("play Ann", stdin=file)
        assert (result.code, result.err) == (0, "")
        assert [(it["name"], it["total"]) for it in yacht.json()["players"]] == [
            ("Ann", 16),
            ("Zoë", 0),
        ]


def test_a_pipe_into_play_is_utf_8_unless_the_flag_says_otherwise(yacht):
    refused = yacht.attempt("play Ann", stdin="join Zoë".encode("cp1252"))
    assert (refused.code, "--encoding" in refused.err) == (1, True)
    assert yacht("play --encoding cp1252", stdin="join Zoë\njoin Who?".encode("cp1252")).err == ""
    assert yacht.json("games")[0]["players"] == ["Ann", "Zoë", "Who?"]


@pytest.mark.parametrize("at_the_prompt", [False, True])
def test_rules_and_standings_go_to_a_file(yacht, tmp_path, monkeypatch, at_the_prompt):
    monkeypatch.chdir(tmp_path)
    yacht("import", EXAMPLES / "called-game.txt")
    enter = yacht.enter if at_the_prompt else yacht
    for command in ("rules --toml", "standings", "standings --json"):
        enter(f"{command} -o out --force")
        written, shown = (tmp_path / "out").read_text("utf-8"), yacht(command).out
        assert json.loads(written) == json.loads(shown) if "json" in command else written == shown
    assert "--force" in yacht.refuses("rules -o out")
    assert "keeps its games" in yacht.refuses("rules", "-o", yacht.home / "current", "--force")


def test_no_page_or_help_sends_our_output_through_the_shell(yacht):
    texts = [page.read_text("utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]]
    texts += [line for each in COMMANDS.values() for line in (*each.paragraphs, *each.examples)]
    assert [found for text in texts for found in re.findall(r"yacht [^`\n]* >+ ?\w", text)] == []


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_names_that_the_encoding_lacks_can_be_told_apart_and_columns_stay_straight(yacht, encoding):
    yacht("new Иван Пётр 张伟 赵伟 Łucja 🎲")
    lines = yacht.process("card", env={"PYTHONIOENCODING": encoding}, encoding=encoding).out
    heads, ones = (next(ln for ln in lines.splitlines() if key in ln) for key in ("Ivan", "Ones"))
    assert heads.replace("|", " ").split() == ["Ivan", "Petr", "ZhWe", "ZhW2", "Lucja", "ga"]
    assert len(heads) == len(ones)


def test_git_bash_gets_utf_8(yacht):
    yacht("new Иван")
    old_code_page = {"PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "LC_ALL": "C"}
    assert "Ivan" in yacht.process("card", env=old_code_page, encoding="cp1252").out
    assert "Иван" in yacht.process("card", env={**old_code_page, "MSYSTEM": "MINGW64"}).out


def test_play_on_a_pipe_with_no_game_gives_advice_that_works(yacht):
    assert "as in yacht play Ann Bob" in yacht.refuses("play")
    assert "as in yacht play Ann Bob" in yacht.process("play").err  # on Windows, NUL
    yacht("play Ann Bob")


@windows_only
def test_the_pipes_of_git_bash_are_a_terminal_that_is_asked_who_is_playing(yacht):
    import _winapi
    import msvcrt

    name = rf"\\.\pipe\msys-{os.getpid():016x}-pty0-from-master"
    keys = _winapi.CreateNamedPipe(name, _winapi.PIPE_ACCESS_DUPLEX, 0, 1, 999, 999, 0, 0)
    with open(name, "rb") as window, open(msvcrt.open_osfhandle(keys, 0), "wb", 0) as keyboard:  # noqa: PTH123
        playing = yacht.start("play", stdin=window, env={"PYTHONUTF8": "0", "MSYSTEM": "MINGW64"})
        for question, answer in [(b"Who is", "Иван, Bob"), (b"Which", ""), (b"winpty", "hint on")]:
            while question not in (line := playing.stderr.readline()):
                assert line
            keyboard.write(f"{answer}\n".encode())
        while "Hint for Иван".encode() not in (line := playing.stdout.readline()):
            assert line  # the coach is loaded while the next line is awaited
        keyboard.write(b"quit\n")
        assert finish(playing).code == 0


class ClosedPipe(io.RawIOBase):
    def writable(self):
        return True

    def write(self, data):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize("command", ["score 44441 4s", "card", "export", "--help"])
def test_a_closed_pipe_is_quiet_under_its_windows_name_too(yacht, monkeypatch, capsys, command):
    yacht("new Ann")
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(ClosedPipe(), "utf-8", write_through=True))
    assert run(command.split()) == 0
    assert capsys.readouterr().err == ""


@windows_only
def test_json_in_a_pipe_is_ascii_whatever_the_encoding(yacht):
    yacht("new Zoë")
    assert yacht.process("standings --json", stdin=subprocess.DEVNULL).out.isascii()
