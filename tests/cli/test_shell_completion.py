"""What Tab gives in each shell, asked for as Typer's scripts ask."""

import os
import shlex
import subprocess
from functools import partial
from unittest import mock

import pytest
import shellingham


def press_tab(yacht, shell, *words):
    asked = {
        "_YACHT_COMPLETE": f"complete_{shell}",
        "COMP_WORDS": "\n".join(["yacht", *words]),
        "COMP_CWORD": str(len(words)),
        "_TYPER_COMPLETE_ARGS": " ".join(["yacht", *words]),
        "_TYPER_COMPLETE_WORD_TO_COMPLETE": words[-1],
        "_TYPER_COMPLETE_FISH_ACTION": "get-args",
    }
    with mock.patch.dict(os.environ, asked):
        return yacht("").out.strip().splitlines()


@pytest.fixture
def tab(yacht):
    yacht("new", "O'Brien", "Zoë", "Mary Lou", r"\$(echo x)&y")
    return partial(press_tab, yacht)


@pytest.mark.parametrize("command", ["score", "merge", "new"])
def test_a_name_is_completed_in_every_shell(tab, command):
    assert tab("bash", command, "Zo") == tab("fish", command, "Zo") == ["Zoë"]
    assert tab("zsh", command, "Zo") == ["""_arguments '*: :(("Zoë"))'"""]
    assert tab("powershell", command, "Zo") == ["Zoë:::"]


def test_a_seated_name_is_completed_in_any_case_but_a_new_one_keeps_its_spelling(tab):
    assert tab("bash", "score", "zo") == ["zoë"]
    assert tab("bash", "new", "zo") == []


def test_nothing_is_offered_that_a_shell_would_misread(tab):
    assert tab("bash", "leave", "") == ["Zoë", "Mary"]
    assert tab("bash", "new", "") == ["Zoë"]


def test_the_rest_of_a_name_boxes_commands_and_flags_are_completed(tab):
    assert tab("bash", "score", "Mary", "L") == ["Lou"]
    assert tab("bash", "score", "zo", "fo") == ["fours", "four_of_a_kind"]
    assert tab("bash", "sco") == ["score"]
    assert tab("bash", "hint", "--w") == ["--win"]
    assert tab("bash", "new", "--rules", "Zo") == []


def test_names_come_from_the_game_and_the_home_on_the_line(tab, yacht, tmp_path):
    yacht("new", "Zed", "--home", tmp_path / "other")
    yacht("new Zack")
    assert tab("bash", "--game", "1", "score", "Z") == ["Zoë"]
    assert tab("bash", "--home", shlex.quote(str(tmp_path / "other")), "score", "Z") == ["Zed"]
    assert tab("bash", "--game", "9", "score", "Z") == []


@pytest.mark.parametrize("shell", ["powershell", "pwsh"])
def test_powershell_is_shown_what_to_add_and_nothing_is_run(yacht, monkeypatch, shell):
    monkeypatch.delattr(subprocess, "run")
    with mock.patch.object(shellingham, "detect_shell", return_value=(shell, "")):
        assert "yacht --show-completion" in yacht("--install-completion").out
    monkeypatch.setenv("_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION", "1")
    assert "$PROFILE" in yacht("--install-completion", shell).out


def test_another_shell_has_its_completion_installed(yacht, tmp_path, monkeypatch):
    monkeypatch.setenv("_TYPER_COMPLETE_TEST_DISABLE_SHELL_DETECTION", "1")
    yacht("--install-completion fish")
    assert (tmp_path / "user/.config/fish/completions/yacht.fish").exists()


def test_the_value_of_a_flag_is_completed(tab):
    assert tab("bash", "fix", "Zoë", "fours", "--to", "ch") == ["choice"]
    assert tab("bash", "fix", "Zoë", "fours", "--player", "Z") == ["Zoë"]
