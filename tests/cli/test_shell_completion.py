"""What Tab gives in each shell, asked for as Typer's scripts ask."""

import shlex
import subprocess

import pytest

from scorekeeper.cli import shell_completion, terminals

ODD = r"\$(echo x)&y"


@pytest.fixture
def tab(yacht, monkeypatch):
    yacht("new", "O'Brien", "Zoë", "Mary Lou", ODD)
    monkeypatch.setattr(terminals, "console_encoding", lambda: "utf-8")

    def press(shell, *words):
        asked = {
            "_YACHT_COMPLETE": f"complete_{shell}",
            "COMP_WORDS": "\n".join(["yacht", *words]),
            "COMP_CWORD": str(len(words)),
            "_TYPER_COMPLETE_ARGS": " ".join(["yacht", *words]),
            "_TYPER_COMPLETE_WORD_TO_COMPLETE": words[-1],
            "_TYPER_COMPLETE_FISH_ACTION": "get-args",
        }
        with monkeypatch.context() as patch:
            for name, value in asked.items():
                patch.setenv(name, value)
            return yacht("").out.strip().splitlines()

    return press


@pytest.mark.parametrize("command", ["score", "merge", "new"])
@pytest.mark.parametrize(
    ("typed", "name"), [("o", "O'Brien"), ("zo", "Zoë"), ("Ma", "Mary Lou"), (r"\\", ODD)]
)
def test_a_name_is_completed_to_a_word_that_the_shell_reads_back(tab, command, typed, name):
    assert [shlex.split(each) for each in tab("bash", command, typed)] == [[name]]
    assert shlex.split(*tab("zsh", command, typed)) == ["compadd", "-U", "--", name]
    assert tab("fish", command, typed) == [name]


@pytest.mark.parametrize(
    ("typed", "word"), [("o", "'O''Brien'"), ("zo", "Zoë"), ("'Mary L", "'Mary Lou'")]
)
def test_powershell_gets_its_own_quotes(tab, typed, word):
    assert tab("powershell", "score", typed) == [f"{word}:::"]


def test_bash_is_answered_within_a_quote_that_is_open(tab):
    assert tab("bash", "score", '"Mary L') == ["Mary Lou"]
    (reply,) = tab("bash", "score", "O'B")
    assert shlex.split(f"O{reply}'") == ["O'Brien"]


def test_the_rest_of_a_name_boxes_commands_and_flags_are_completed(tab):
    assert tab("bash", "score", "Mary", "L") == ["Lou"]
    assert tab("bash", "score", "zo", "fo") == ["fours", "four_of_a_kind"]
    assert tab("bash", "sco") == ["score"]
    assert tab("bash", "hint", "--w") == ["--win"]
    assert tab("bash", "new", "--rules", "zo") == []


def test_names_come_from_the_game_and_the_home_on_the_line(tab, yacht, tmp_path):
    yacht("new", "Zed", "--home", tmp_path / "other")
    yacht("new Zack")
    assert tab("bash", "--game", "1", "score", "z") == ["Zoë"]
    assert tab("bash", "score", "--home", shlex.quote(str(tmp_path / "other")), "z") == ["Zed"]
    assert tab("bash", "--game", "9", "score", "z") == []


@pytest.mark.parametrize("shell", ["powershell", "pwsh"])
def test_powershell_is_shown_what_to_add_and_nothing_is_run(yacht, monkeypatch, shell):
    monkeypatch.setattr(shell_completion, "_running_shell", lambda: shell)
    monkeypatch.delattr(subprocess, "run")
    assert "yacht --show-completion" in yacht("--install-completion").out
    monkeypatch.setenv("_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION", "1")
    assert "$PROFILE" in yacht("--install-completion", shell).out


def test_another_shell_has_its_completion_installed(yacht, tmp_path, monkeypatch):
    monkeypatch.setenv("_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION", "1")
    yacht("--install-completion fish")
    assert (tmp_path / "user/.config/fish/completions/yacht.fish").exists()
