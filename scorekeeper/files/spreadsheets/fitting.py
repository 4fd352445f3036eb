"""Finding the built-in rules that fit the games of a sheet which names none."""

from collections.abc import Callable

from scorekeeper.engine.rules import DEFAULT_RULES, RULE_SETS, Rules
from scorekeeper.files.incoming import HowToRead, Incoming
from scorekeeper.files.spreadsheets.sheets import Notes, SheetError
from scorekeeper.phrases import listed

ReadGame = Callable[[HowToRead, Notes], Incoming]


def best_fitting(games: list[ReadGame], boxes: frozenset[str], reading: HowToRead) -> list[Rules]:
    """The default rules if they fit as well as any, or else each of the sets that fit best.

    A few slips do not hide the rules that the rest were played under.
    """
    by_default = _forbidden(games, DEFAULT_RULES, reading)
    if not by_default:
        return [DEFAULT_RULES]
    with_those_boxes = [rules for rules in RULE_SETS.values() if set(rules.boxes) == boxes]
    misfits = {}
    for rules in with_those_boxes or RULE_SETS.values():
        by_game = by_default if rules == DEFAULT_RULES else _forbidden(games, rules, reading)
        misfits[rules] = len(by_game), sum(map(len, by_game))
    least_games, least_cells = least = min(misfits.values())
    if not with_those_boxes and least_games == len(games):
        return [min(RULE_SETS.values(), key=lambda rules: len(boxes ^ set(rules.boxes)))]
    # If only a bonus tells against the default, it may as well be a house rule.
    if DEFAULT_RULES in misfits and sum(it.count("rules") for it in by_default) <= least_cells:
        return [DEFAULT_RULES]
    return [rules for rules, misfit in misfits.items() if misfit == least]


def advice_on_rules(games: list[ReadGame], reading: HowToRead) -> str:
    """Which rules to try, if those in use forbid some games; nothing if those look like slips."""
    fitting = [
        rules
        for rules in RULE_SETS.values()
        if not any(_forbidden([game], rules, reading) for game in games)
    ]
    if fitting:
        return use_one_of(fitting)
    if len(_forbidden(games, reading.rules, reading)) * 2 < len(games):
        return ""
    return (
        "No built-in rule set fits all of it. For house rules, use --set or a rules file; for a "
        "card that yacht does not have, save the totals with yacht result."
    )


def use_one_of(fitting: list[Rules]) -> str:
    names = [rules.name for rules in fitting]
    return f"Its boxes and points fit the {listed(names, 'or')} rules: use --rules {names[0]}."


def _forbidden(games: list[ReadGame], rules: Rules, reading: HowToRead) -> list[list[str]]:
    """For each game that those rules forbid, the kind of each fault that they find."""
    by_game: list[list[str]] = []
    for game in games:
        try:
            game(reading._replace(given_rules=rules), Notes(""))
        except SheetError as error:
            by_game.append([fault.kind for fault in error.faults if fault.kind != "cell"])
    return [kinds for kinds in by_game if kinds]
