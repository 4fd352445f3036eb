"""What a newcomer is asked when there is no game to resume."""

import sys
from collections.abc import Callable
from typing import TypeVar

from scorekeeper.actions.session import Session
from scorekeeper.cli import output
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.seats import new_game
from scorekeeper.errors import YachtError
from scorekeeper.notation.names import read_names_loosely
from scorekeeper.notation.rule_sets import read_rules, with_assignments

T = TypeVar("T")
_RULES_QUESTION = """\
Which rules?
  1 calls       all throw at once; call a box first for double (up to 8 players)
  2 classic     take turns; no calls
  3 yacht-dice  take turns; runs count as straights; a bonus for Ones to Sixes
Type a number, a name or a .toml file, or just Enter for calls."""


def require_someone_to_ask(session: Session, about_new_game: bool) -> None:
    """Piped lines are entries, never answers. Saved games are never passed over unasked."""
    if not about_new_game and not output.is_terminal(sys.stdin):
        session.number()
    if not output.is_terminal(sys.stdin):
        raise YachtError("Name the players of the new game, as in yacht play Ann Bob.")
    if not about_new_game and (numbers := session.folder.numbers()):
        output.note(
            f"No game is current. To go back to one: Ctrl-C, then yacht resume {numbers[-1]}."
        )


def ask_for_game(rules: str | None, settings: list[str]) -> tuple[list[str], str]:
    if rules is not None:
        with_assignments(read_rules(rules), settings)  # a bad option is no reason to ask again
    while True:
        names = _ask("Who is playing? Type their names, such as: Ann, Bob, Mary Lou", _names)
        chosen = rules or _ask(_RULES_QUESTION, _rules)
        rule_set = with_assignments(read_rules(chosen), settings)
        try:
            new_game(rule_set, names)
        except YachtError as error:
            output.note(str(error))
        else:
            return names, chosen


def _names(answer: str) -> list[str]:
    names = read_names_loosely(answer)
    new_game(RULE_SETS["classic"], names)  # refuses what no rules would allow
    return names


def _rules(answer: str) -> str:
    by_number = {str(number): name for number, name in enumerate(RULE_SETS, start=1)}
    chosen = by_number.get(answer or "1", answer)
    read_rules(chosen)
    return chosen


def _ask(question: str, read: Callable[[str], T]) -> T:
    output.note(question)
    while True:
        try:
            return read(input("> ").strip())
        except (YachtError, UnicodeDecodeError) as error:
            output.note(str(error))
        except (EOFError, KeyboardInterrupt):
            raise YachtError("\nNo game was started.") from None
