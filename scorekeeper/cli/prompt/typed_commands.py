"""Telling a command from an entry at the prompt, and saying how one was misused."""

import re
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import typer

from scorekeeper.cli.registry import COMMANDS, HELP_FLAGS, Command, opening_command
from scorekeeper.engine.game import Game
from scorekeeper.errors import MisuseError, YachtError
from scorekeeper.notation.lines import opens_with_yacht, read_line
from scorekeeper.notation.names import IN_QUOTES, whole_name
from scorekeeper.notation.refusals import Refusal
from scorekeeper.notation.words import VERBS, Words, line_words, no_breaks, plain, without_comment
from scorekeeper.phrases import closest, visible
from scorekeeper.reasons import Reason


class QuitError(Exception):
    """The scorekeeper asked to leave."""


class TypedCommand(NamedTuple):
    command: Command
    arguments: list[str]

    @property
    def names_a_game(self) -> bool:
        """Whether the lines after it are meant for another game than this."""
        name = self.command.name
        return name in ("new", "rematch", "result") or (name == "resume" and bool(self.arguments))


def typed_command(line: str, game: Game) -> TypedCommand | None:
    """The command that a line is, with its arguments. None if it is an entry, for the table."""
    words = line_words(line)
    has_yacht = opens_with_yacht(words, game)
    if whole_name(words, game.names) and not has_yacht:
        return None
    command, after = opening_command(no_breaks(words[1:] if has_yacht else words))
    if command is None:
        return None
    if command.name in ("join", "rename"):
        _refuse_a_flag_as_a_name(command, after)
    if command.name in VERBS and not asks_for_help(after):
        return None
    may_be_an_entry = not command.usage or plain(words[0]) == "again"
    if after and may_be_an_entry and _reads_as_an_entry(line, game):
        return None  # quit takes no words, so "quit 44441 4s" is Quito's turn
    text, plain_words = without_comment(line), no_breaks(words)
    for word in plain_words[: len(plain_words) - len(after)]:
        text = text.partition(word)[2]
    return TypedCommand(command, split_arguments(text))


def split_arguments(text: str) -> list[str]:
    """A typed command's arguments. A shell's rules would trip on O'Brien and C:\\games."""
    found = re.findall(rf"""([-\w=]+=)?({IN_QUOTES}|""|'')(?!\S)|(\S+)""", text)
    return [word or key + phrase[1:-1] for key, phrase, word in found]


def asks_for_help(words: Words) -> bool:
    return any(word in HELP_FLAGS for word in takewhile(lambda word: word != "--", words))


def _refuse_a_flag_as_a_name(command: Command, words: Words) -> None:
    for word in words:
        if re.match("--[a-z]", word) and word not in HELP_FLAGS:
            raise MisuseError(f"No such option: {visible(word)}. Try help {command.name}.")


def _reads_as_an_entry(line: str, game: Game) -> bool:
    with suppress(YachtError):
        read_line(line, game)
        return True
    return False


def with_command_meant(line: str, refusal: Refusal, game: Game) -> Refusal:
    """The refusal, with the command that the line may have been, unless it has offers."""
    if refusal.advice or not (meant := _command_meant(line, refusal, game)):
        return refusal
    reason = Reason("prompt_command_meant", reason=refusal.reason, command=meant)
    return refusal._replace(reason=reason)


def _command_meant(line: str, refusal: Refusal, game: Game) -> str | None:
    """The command that a refused line may be: one mistyped, or one that is also a player's name."""
    first = line.split()[0].casefold()
    if first in COMMANDS and whole_name([first], game.names):
        return f"yacht {first}"
    if refusal.reason.code == "line_unknown_word":
        return closest(first, [name for name in COMMANDS if name not in VERBS])
    return None


def misuse(command: Command, error: typer.TyperException) -> MisuseError:
    """Typer's complaint, with an example: one that has the flag at fault, if there is any."""
    problem, flags = str(error), []  # for an unknown flag, its full message has far-fetched guesses
    if isinstance(error, typer.BadParameter):
        problem, flags = error.format_message(), error.param.opts if error.param else []
    fitting = [each for each in command.examples if not set(flags).isdisjoint(each.split())]
    return MisuseError(
        f"{visible(problem).rstrip('.')}. For example: {(fitting or command.examples)[0]}. "
        f"Try help {command.name}."
    )
