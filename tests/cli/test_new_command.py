"""One declaration makes a command that works everywhere."""

from typing import Annotated
from unittest import mock

import pytest
import typer

from scorekeeper.cli.commands import options
from scorekeeper.cli.commands.context import session_of
from scorekeeper.cli.commands.options import option
from scorekeeper.cli.completion import complete
from scorekeeper.cli.registry import COMMANDS, Slot, Topic, command
from scorekeeper.cli.replies import notice
from scorekeeper.notation.names import read_any_player
from tests.cli.test_shell_completion import press_tab
from tests.games import table


@pytest.fixture(autouse=True)
def cheer(yacht):
    yacht("new Ann Bob")
    with mock.patch.dict(COMMANDS):

        @command(Topic.LOOK, "[PLAYER]", examples=["cheer Ann"], slots=[Slot.PLAYER])
        def cheer(
            ctx: typer.Context,
            words: options.OnePlayer = None,
            times: Annotated[int, option("--times", "N", "How many cheers.")] = 1,
        ):
            """Cheer a player on."""
            names = session_of(ctx).load().game.names
            return notice(f"Go, {names[read_any_player(words, names) or 0]}! " * times)

        yield


def test_it_replies_in_a_shell_and_at_the_prompt(yacht):
    assert yacht("cheer b --times 2").words == "Go, Bob! Go, Bob!"
    assert yacht("play", stdin="cheer b --times 2").words.startswith("Go, Bob! Go, Bob! Round 1")


def test_it_has_help_in_both(yacht):
    assert "cheer Cheer a player on." in yacht("--help").words
    assert "cheer Ann" in yacht("play", stdin="help").words
    for shown in (yacht("cheer --help"), yacht("play", stdin="cheer --help")):
        assert "Cheer a player on." in shown.words
        assert "--times N How many cheers." in shown.words


@pytest.mark.parametrize(
    ("line", "word"), [("chee", "cheer"), ("cheer B", "Bob"), ("cheer --t", "--times")]
)
def test_tab_completes_it_in_both(yacht, line, word):
    assert complete(line, table().game).options == [word]
    assert press_tab(yacht, "bash", *line.split()) == [word]


@pytest.mark.parametrize(("name", "examples"), [("score", ["score 12345"]), ("jeer", [])])
def test_a_second_command_of_one_name_or_one_without_an_example_is_not_declared(name, examples):
    with pytest.raises(ValueError, match=f"The command {name} needs"):
        command(Topic.LOOK, name=name, examples=examples)(lambda: None)


@pytest.mark.parametrize("line", ["join --help", "rename Ann -h", "score --help", "undo -h"])
def test_a_verb_has_help_at_the_prompt_too(yacht, line):
    before = yacht.saves()
    assert yacht("play", stdin=line).out == yacht("play", stdin=f"help {line.split()[0]}").out
    assert yacht.saves() == before


@pytest.mark.parametrize("line", ["join Cy --game 1", "rename Ann Jo --force"])
def test_a_flag_is_not_taken_as_part_of_a_name(yacht, line):
    before = yacht.saves()
    assert "No such option" in yacht.attempt("play", stdin=line).err
    assert yacht.saves() == before
