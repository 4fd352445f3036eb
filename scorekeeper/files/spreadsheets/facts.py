"""What a sheet says of a game as a whole: its number, date, event and rules."""

import re
import unicodedata
from typing import NamedTuple

from scorekeeper.engine.rules import RULE_SETS, Rules
from scorekeeper.engine.seats import name_key
from scorekeeper.errors import YachtError
from scorekeeper.files.incoming import HowToRead
from scorekeeper.files.spreadsheets.dates import is_date, mentions_a_day
from scorekeeper.files.spreadsheets.foreign_labels import (
    number_of,
    words_for_a_game_in,
)
from scorekeeper.files.spreadsheets.labels import ABOUT_THE_GAME, MOST_LABELS, Role
from scorekeeper.files.spreadsheets.sheets import Cell, Notes, Sheet
from scorekeeper.notation.rule_sets import RuleChanges, built_in
from scorekeeper.phrases import listed, quoted


class Fact(NamedTuple):
    """Something said once for a whole table, such as "Date: 18 Dec 2026", and its value."""

    role: Role
    cell: Cell
    is_in_passing: bool = False
    """It is a date among a title's other words."""


def is_game_title(text: str) -> bool:
    in_english = re.fullmatch(r"(?i)(game|match|table|heat) ?(#|no\.?|nr\.?)? ?\d+:?", text)
    return bool(in_english or number_of(Role.GAME, text))


def numbers_a_card(sheet: Sheet, text: str) -> bool:
    """Whether it is a game's title or, as some head a whole card, "Round 2" or "Erstes Spiel"."""
    in_english = re.fullmatch(r"(?i)round ?\d+|\d+(st|nd|rd|th) (game|round)", text)
    if in_english or is_game_title(text) or number_of(Role.ROUND, text):
        return True
    words, glossary = text.split(), sheet.glossary
    if len(words) != 2 or not glossary.languages:
        return False
    return any(glossary.label_of(word).role is Role.GAME for word in words)


def are_all_games(sheet: Sheet, headings: list[str]) -> bool:
    """Whether they share a word for a game, as "Erste Runde" and "Zweite Runde" do.

    One word alone tells nothing: Vera ends in the Finnish for a game.
    """
    languages = sheet.glossary.languages
    if sum(len(text.split()) for text in headings) < 2 or not languages:
        return False
    return bool(set.intersection(*(words_for_a_game_in(text, languages) for text in headings)))


def facts_in(sheet: Sheet, cells: list[Cell]) -> list[Fact]:
    """What a row of titles says about the game. Nothing, unless all of the row is understood."""
    facts, rest = [], iter(cells)
    for cell in rest:
        key, _, value = cell.text.replace("：", ":").partition(":")
        role = sheet.glossary.label_of(key.strip()).role
        if is_game_title(cell.text):
            facts.append(Fact(Role.GAME, cell))
        elif role in ABOUT_THE_GAME and value.strip():
            facts.append(Fact(role, cell._replace(text=value.strip())))
        elif role in ABOUT_THE_GAME and (following := next(rest, None)):
            facts.append(Fact(role, following))
        elif is_date(cell.text):
            facts.append(Fact(Role.DATE, cell))
        elif len(cells) == 1 and mentions_a_day(sheet, cell.text):
            facts.append(Fact(Role.DATE, cell, is_in_passing=True))
        else:
            return []
    return facts


def with_earlier_facts(facts: list[Fact], earlier: list[Fact]) -> list[Fact]:
    """A table's facts, after those above it that still hold. Naming the rules starts afresh."""
    roles = {fact.role for fact in facts}
    still_true = [] if Role.RULES in roles else [it for it in earlier if it.role not in roles]
    return [*still_true[-MOST_LABELS:], *facts]


def cells_of(facts: list[Fact], role: Role) -> list[Cell]:
    return [fact.cell for fact in facts if fact.role is role]


def is_a_remark(facts: list[Fact]) -> bool:
    """Whether they are only dates among other words, which need not be of a game at all."""
    return bool(facts) and all(fact.is_in_passing for fact in facts)


def dates_in(facts: list[Fact]) -> tuple[list[Cell], bool]:
    """The dates that are stated or, without any, those that titles mention; and which it is."""
    stated = cells_of([fact for fact in facts if not fact.is_in_passing], Role.DATE)
    return stated or cells_of(facts, Role.DATE), not stated


def agreed(sheet: Sheet, cells: list[Cell]) -> Cell:
    """The one cell for what each row says again. A row may leave it out, but may not differ."""
    first, *others = [cell for cell in cells if cell.text] or cells[:1]
    for cell in others:
        if cell.text != first.text and name_key(cell.text) != name_key(first.text):
            raise sheet.refusal(
                cell,
                f"{quoted(cell.text)} disagrees with {quoted(first.text)} in cell {first.address}; "
                "make them the same.",
            )
    return first


def rules_of(
    sheet: Sheet, named: list[Cell], settings: list[Cell], reading: HowToRead, notes: Notes
) -> Rules:
    """The rules that a game's cells name, with their house rules, or else the command's.

    Rules that cannot be read are refused, unless the command says which to use.
    """

    def pass_over(cell: Cell, problem: str) -> None:
        if reading.given_rules is None:
            raise sheet.refusal(cell, f"{problem}; mend it, or give the rules with --rules.")
        notes.add(sheet, cell, f"{problem}, so the command's rules were used.")

    rules = reading.rules
    for cell in named[:1]:
        try:
            rules = built_in(cell.text)
        except YachtError:
            pass_over(cell, f"{quoted(cell.text)} is none of the rule sets {listed(RULE_SETS)}")
    if not settings:
        return rules
    changes = RuleChanges(rules)
    for cell in settings:
        if "=" not in cell.text:
            pass_over(cell, f"{quoted(cell.text)} is not KEY=VALUE")
            continue
        with sheet.blame(cell):
            for assignment in _assignments_in(cell.text):
                changes.assign(assignment)
    with sheet.blame(settings[-1]):
        return changes.rules()


def _assignments_in(text: str) -> list[str]:
    """The house rules between semicolons. A name may hold one, so it takes all the rest."""
    others, *name = re.split(r"(?i)(?:^|; ?)(?=name ?=)", text, maxsplit=1)
    return [each for each in (*others.split(";"), *name) if each]


def number_key(text: str) -> str:
    """The same text for each spelling of a game's number, such as "Game #02" and "2.0"."""
    plain = unicodedata.normalize("NFKC", number_of(Role.GAME, text) or text).casefold()
    found = re.fullmatch(r"(?:game)? ?#? ?0*(\d+)(?:[.,]0+)?", plain)
    return found[1] if found else plain
