"""Declaring a command once, and finding it again: for a shell, the prompt, help and completion."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from itertools import groupby
from typing import Any, TypeVar

import typer
from typer.core import TyperCommand, TyperOption

from scorekeeper.cli.replies import Reply
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.notation.boxes import boxes_named
from scorekeeper.notation.words import opening_verb, plain

Function = TypeVar("Function", bound=Callable[..., Reply | None])

HELP_FLAGS = ("--help", "-h")


class Topic(StrEnum):
    """The headings in help, in their order.

    A command under LOOK or COACH must not write, since a script runs it amid unsaved entries.
    """

    START = "Start a game"
    SCORE = "Keep score"
    MEND = "Mend and reseat"
    LOOK = "Look"
    COACH = "Play better"
    RECORDS = "Keep records"
    FILES = "Files"
    PROMPT = "At the prompt"


class Slot(Enum):
    """A kind of word that a command takes, which Tab can complete."""

    PLAYER = auto()
    """One player of this game, as the first word."""
    PLAYERS = auto()
    """Players of this game, with or without a die after each."""
    LATECOMER = auto()
    """Someone who left this game, or who has played in another."""
    PEOPLE = auto()
    """Any names from saved games."""
    BOX = auto()
    """One of the player's open boxes."""
    CHANGE = auto()
    """One of the player's filled boxes, and what to change about it."""
    DICE = auto()
    COMMAND = auto()


@dataclass(frozen=True)
class Command:
    name: str
    function: Callable[..., Reply | None]
    topic: Topic
    usage: str
    """What may follow it, for help. Brackets mark what may be left out.

    If nothing may, the prompt tries a line with more words as an entry.
    """
    examples: Sequence[str]
    slots: Sequence[Slot]
    flag_slots: Mapping[str, Slot]
    synonyms: Sequence[str]

    @property
    def paragraphs(self) -> list[str]:
        """Its docstring: a summary, and any detail."""
        text = inspect.getdoc(self.function) or ""
        return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]

    @cached_property
    def in_typer(self) -> Any:
        """What parses its arguments and calls it. Typer takes a while to make one for each."""
        alone = typer.Typer(add_completion=False)
        alone.command(
            self.name,
            cls=_TyperCommand,
            help="\n\n".join([*self.paragraphs, *(f"Example: yacht {it}" for it in self.examples)]),
            epilog="Every command also takes --home DIR, --game ID and --language CODE.",
            rich_help_panel=self.topic,
            hidden=self.topic is Topic.PROMPT,
        )(self.function)
        return typer.main.get_command(alone)

    @property
    def flags(self) -> list[TyperOption]:
        return [each for each in self.in_typer.params if isinstance(each, TyperOption)]


COMMANDS: dict[str, Command] = {}
"""Every command by its name. `cli.commands.declare_all` fills it."""


def command(
    topic: Topic,
    usage: str = "",
    *,
    examples: Sequence[str],
    name: str = "",
    slots: Sequence[Slot] = (),
    flag_slots: Mapping[str, Slot] | None = None,
    synonyms: Sequence[str] = (),
) -> Callable[[Function], Function]:
    """Declare a command. Typer reads the function's parameters, and its docstring is its help.

    `slots` and `flag_slots` say what Tab offers for its words and for its flags' values, and such
    a value may be several words without quotes.
    """

    def declare(function: Function) -> Function:
        word = name or function.__name__
        if word in COMMANDS or not examples:
            raise ValueError(f"The command {word} needs a name of its own, and an example.")
        COMMANDS[word] = Command(
            word, function, topic, usage, examples, slots, flag_slots or {}, synonyms
        )
        return function

    return declare


class _TyperCommand(TyperCommand):
    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        """Give the declared usage. Typer's own has braces, which look as if they must be typed."""
        return ["[OPTIONS]", *COMMANDS[ctx.info_name].usage.split()]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.info_name == "result" and any(re.fullmatch(r"-\d+", word) for word in args):
            ctx.ignore_unknown_options = True  # so that it is refused as a total, and not as a flag
        return super().parse_args(ctx, _with_values_joined(COMMANDS[ctx.info_name], args))


def _with_values_joined(command: Command, words: list[str]) -> list[str]:
    """Make one word of the values in `--keep 4 4 4` and `--to full house`.

    Where a flag comes before the command's own words, nothing shows where its value ends, so it
    takes one word, unless all the words up to the next flag are one value.
    """
    is_flag_first = any(word.startswith("-") for word in words[: len(command.slots)])
    joined: list[str] = []
    for is_flag, group in groupby(words, key=lambda word: word.startswith("-")):
        run = list(group)
        slot = command.flag_slots.get(joined[-1]) if joined and not is_flag else None
        if slot and (not is_flag_first or _is_one_value(slot, " ".join(run))):
            run = [" ".join(run)]
        joined += run
    return joined


def _is_one_value(slot: Slot, text: str) -> bool:
    if slot is Slot.DICE:
        return re.fullmatch(r"(\d ?){1,5}", text) is not None
    cards = (rules.card for rules in RULE_SETS.values())
    return slot is Slot.BOX and any(len(boxes_named(text, card)[0]) == 1 for card in cards)


def by_topic() -> list[Command]:
    """Every command, in the order that help lists them."""
    return [each for topic in Topic for each in COMMANDS.values() if each.topic is topic]


def opening_command(words: Sequence[str]) -> tuple[Command | None, Sequence[str]]:
    """The command that the words open with, by its name or a synonym, and the words after it."""
    verb, after = opening_verb(words)
    if verb == "score" and plain(words[0]) == "scores" and (not after or after[0].startswith("-")):
        return COMMANDS["standings"], after  # alone it is a noun, unlike in "scores 12"
    if verb:
        return COMMANDS[verb], after
    for each in COMMANDS.values():
        for synonym in map(str.split, each.synonyms):
            if list(map(plain, words[: len(synonym)])) == synonym:
                return each, words[len(synonym) :]
    if words and plain(words[0]) in COMMANDS:
        return COMMANDS[plain(words[0])], words[1:]
    return None, words
