"""Which built-in rules a sheet was played under, when neither it nor the command says."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from scorekeeper.engine.rules import DEFAULT_RULES, RULE_SETS, Rules
from scorekeeper.errors import IllegalError, YachtError
from scorekeeper.files.incoming import Incoming, Reading
from scorekeeper.files.spreadsheets.faults import BonusError, faults_in
from scorekeeper.files.spreadsheets.notes import Notes
from scorekeeper.phrases import listed

ReadGame = Callable[[Reading, Notes], Incoming]
"""Checks a game that has been found against the rules."""


class Misfit(NamedTuple):
    """How much of a sheet some rules forbid. A cell that cannot be read is no fault of theirs."""

    games: int
    cells: int
    cells_but_for_bonuses: int


def best_fitting(games: list[ReadGame], boxes: frozenset[str], reading: Reading) -> list[Rules]:
    """The default if it fits as well as any, or else each of the sets that fit best.

    The games have those boxes. A few slips do not hide the rules that the rest were played under.
    """
    by_default = _misfit(games, DEFAULT_RULES, reading)
    if not by_default.games:
        return [DEFAULT_RULES]
    with_those_boxes = [rules for rules in RULE_SETS.values() if set(rules.boxes) == boxes]
    misfits = {
        rules: by_default if rules == DEFAULT_RULES else _misfit(games, rules, reading)
        for rules in with_those_boxes or RULE_SETS.values()
    }
    least = min(misfit[:2] for misfit in misfits.values())
    if not with_those_boxes and least[0] == len(games):
        return [min(RULE_SETS.values(), key=lambda rules: len(boxes ^ set(rules.boxes)))]
    # If only a bonus tells against the default, it may as well be a house rule.
    if DEFAULT_RULES in misfits and by_default.cells_but_for_bonuses <= least[1]:
        return [DEFAULT_RULES]
    return [rules for rules, misfit in misfits.items() if misfit[:2] == least]


def advice_on_rules(games: list[ReadGame], reading: Reading) -> str:
    """For games of which the rules in use forbid some. Nothing, if those look like slips."""
    fitting = [rules for rules in RULE_SETS.values() if _fits(games, rules, reading)]
    if fitting:
        return use_one_of(fitting)
    if _misfit(games, reading.rules, reading).games * 2 < len(games):
        return ""
    return "No built-in rule set fits all of it. For house rules, use --set or a rules file."


def use_one_of(fitting: list[Rules]) -> str:
    names = [rules.name for rules in fitting]
    return f"Its boxes and points fit the {listed(names, 'or')} rules: use --rules {names[0]}."


def _fits(games: Iterable[ReadGame], rules: Rules, reading: Reading) -> bool:
    return not any(_forbidden(game, rules, reading) for game in games)


def _misfit(games: list[ReadGame], rules: Rules, reading: Reading) -> Misfit:
    by_game = [faults for game in games if (faults := _forbidden(game, rules, reading))]
    faults = [fault for theirs in by_game for fault in theirs]
    return Misfit(len(by_game), len(faults), sum(fault is not BonusError for fault in faults))


def _forbidden(game: ReadGame, rules: Rules, reading: Reading) -> list[type[YachtError]]:
    """The kind of each fault that those rules find."""
    try:
        game(reading._replace(given_rules=rules), Notes(""))
    except YachtError as error:
        return [type(fault) for fault in faults_in(error) if isinstance(fault, IllegalError)]
    return []
