"""Reading a command's words and flags from a line at the prompt."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.boxes import read_box
from scorekeeper.notation.flags import HELP, Flag
from scorekeeper.notation.name_lists import has_commas, read_spoken_names
from scorekeeper.notation.names import IN_QUOTES
from scorekeeper.notation.verbs import Verb
from scorekeeper.phrases import listed, quoted


class Arguments(NamedTuple):
    verb: Verb
    words: list[str]
    given: dict[Flag, list[str]]
    """Each flag that was typed, with a value for each time."""

    def has(self, flag: Flag) -> bool:
        return flag in self.given

    def values(self, flag: Flag) -> list[str]:
        return self.given.get(flag, [])

    def value(self, flag: Flag) -> str | None:
        """The last one, as in a shell."""
        return self.given[flag][-1] if flag in self.given else None

    def only_word(self) -> str:
        if len(self.words) > 1:
            raise misuse(self.verb, f"takes one word, so {quoted(self.words[1])} is one too many")
        return self.words[0]


class MisuseError(MalformedError):
    """A command was not given the kind of words that it takes."""


def misuse(verb: Verb, problem: str) -> MisuseError:
    return MisuseError(f"{verb.word} {problem}. Try help {verb.word}.")


def read_arguments(verb: Verb, text: str) -> Arguments:
    arguments = _take_flags(verb, join_spaced_values(verb, _split(verb, text)))
    if arguments.has(HELP):
        return arguments
    if verb.needed_slots and not arguments.words:
        raise misuse(verb, f"needs more, as in {verb.examples[0]}")
    if arguments.words and not verb.takes:
        raise misuse(verb, f"takes no words, so {quoted(arguments.words[0])} cannot follow it")
    return arguments


def join_spaced_values(verb: Verb, words: Sequence[str]) -> list[str]:
    """Make one word of the values in `--keep 4 4 4` and `--to full house`.

    Where a flag comes before the verb's own words, nothing shows where its value ends, so it
    takes one word, unless all the words up to the next flag are one value.
    """
    spaced = {flag.name: flag for flag in verb.flags if flag.is_spaced}
    is_flag_first = any(word.startswith("-") for word in words[: len(verb.needed_slots) or 1])
    joined: list[str] = []
    for is_flag, run in groupby(words, key=lambda word: word.startswith("-")):
        together, flag = list(run), spaced.get(joined[-1]) if joined else None
        if flag and not is_flag and (not is_flag_first or _is_value_of(flag, " ".join(together))):
            together = [" ".join(together)]
        joined += together
    return joined


def _is_value_of(flag: Flag, text: str) -> bool:
    if flag.value == "DICE":
        return re.fullmatch(r"(\d ?){1,5}", text) is not None
    if flag.value == "BOX":
        for rules in RULE_SETS.values():
            with suppress(YachtError):
                read_box(text, rules.card)
                return True
    return False


def _split(verb: Verb, text: str) -> list[str]:
    """New players' names may have commas between them, and then need no quotes."""
    before_flags, from_flags = re.split(r"(?=\s--)|$", text, maxsplit=1)
    if verb.takes == "NAME..." and has_commas(before_flags):
        return [*read_spoken_names(before_flags), *_words_and_phrases(from_flags)]
    return _words_and_phrases(text)


def _words_and_phrases(text: str) -> list[str]:
    """Quotes hold a phrase together. A shell's rules would trip on O'Brien and C:\\games."""
    found = re.findall(rf"""([-\w=]+=)?({IN_QUOTES}|""|'')(?!\S)|(\S+)""", text)
    return [word or key + phrase[1:-1] for key, phrase, word in found]


def _take_flags(verb: Verb, words: list[str]) -> Arguments:
    arguments = Arguments(verb, words=[], given={})
    rest = iter(words)
    for word in rest:
        if word == "--":
            arguments.words.extend(rest)
        elif word == "-" or not word.startswith("-"):
            arguments.words.append(word)
        else:
            flag, value = _read_flag(verb, word)
            if value is None:
                value = next(rest, None) if flag.value else ""
            if value is None:
                raise misuse(verb, f"needs a value after {flag.name}")
            arguments.given.setdefault(flag, []).append(value)
    return arguments


def _read_flag(verb: Verb, word: str) -> tuple[Flag, str | None]:
    """The flag, and any value attached to it, as in --rules=classic or -onight.html."""
    if word.startswith("--"):
        name, equals, after = word.partition("=")
        value = after if equals else None
    else:
        name, value = word[:2], word[2:] or None
    flag = next((each for each in (*verb.flags, HELP) if name in each.names), None)
    if flag is None:
        known = listed(each.name for each in verb.flags) if verb.flags else "none"
        raise misuse(verb, f"has no flag {quoted(name)}; it takes {known}")
    if value is not None and not flag.value:
        raise misuse(verb, f"takes no value with {flag.name}")
    return flag, value
