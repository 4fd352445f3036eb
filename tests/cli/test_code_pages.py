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
from scorekeeper.notation.garbling import doubt_about_garbling
from scorekeeper.notation.verbs import VERBS
from tests.games import TRICKY_NAMES
from tests.running import EXAMPLES, ROOT, finish, windows_only


def through_powershell(text, page):
    """What `>` saves in Windows PowerShell."""
    return text.encode().decode(page).replace("\n", "\r\n").encode("utf-16")


@pytest.mark.parametrize(
    ("name", "page"),
    [
        *(("Zoë", page) for page in ("cp437", "cp850", "cp1252", "cp936")),
        *[("Иван", "cp866"), ("小明", "cp437"), ("Čech", "cp1252"), ("Ann🎲", "cp437")],
    ],
)
def test_a_garbled_export_is_imported_with_a_note(yacht, tmp_path, name, page):
    yacht("new", name, "Bob")
    (tmp_path / "game.txt").write_bytes(through_powershell(yacht("export").out, page))
    note = yacht("import", tmp_path / "game.txt").err
    assert f'looks like "{name}" garbled' in note
    assert "-o FILE" in note


def test_so_is_a_garbled_csv_rules_file_or_piped_line(yacht, tmp_path):
    yacht("import", EXAMPLES / "called-game.txt")
    garbled = through_powershell(yacht("export --format csv").out, "cp437")
    replayed = yacht("replay - --json", stdin=garbled)
    assert 'like "Zoë"' in replayed.err
    assert len(replayed.err.splitlines()) == 1
    assert [each["total"] for each in json.loads(replayed.out)["players"]] == [158, 158, 144]
    assert 'like "Café"' in yacht("rules -", stdin=through_powershell('name="Café"', "cp850")).err
    assert 'like "Zoë"' in yacht("play Ann", stdin=through_powershell("join Zoë", "cp437")).err


@pytest.mark.parametrize(
    "name", [*TRICKY_NAMES, "Íñigo", "小雪", "Сёма", "Þórður", "Großé", "Ðào", "Ann★", "Nº1"]
)
def test_a_real_name_gets_no_such_note(name):
    assert doubt_about_garbling(name, "file") == ""


def test_a_name_that_a_pipe_has_cut_to_ascii_gets_a_note(yacht):
    assert '"Zo?", which may have lost' in yacht("import -", stdin="players: Ann, Zo?").err
    assert yacht("play Ann", stdin="join ????\n12345\n???? 12345").err.count("may have lost") == 1
    assert yacht("play Bob", stdin="12345 # really?\n?").err == ""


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
    texts += [line for verb in VERBS.values() for line in (verb.detail, *verb.examples)]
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
