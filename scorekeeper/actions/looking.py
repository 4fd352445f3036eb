"""Looking at a game without changing it."""

from scorekeeper.actions.replies import (
    Exported,
    FileContents,
    GameCard,
    GameLog,
    GameStandings,
    RulesInForce,
)
from scorekeeper.actions.session import Session
from scorekeeper.actions.solo import find_marks
from scorekeeper.actions.writing import deliver
from scorekeeper.notation.rule_sets import write_toml


def card(session: Session) -> GameCard:
    return GameCard(session.load())


def standings(session: Session, with_marks: bool) -> GameStandings:
    """Marks take a reading of every game, so they are found only where they will be shown."""
    saved = session.load()
    return GameStandings(saved, find_marks(session.folder, saved) if with_marks else None)


def log(session: Session) -> GameLog:
    return GameLog(session.load())


def rules(
    session: Session, which: str | None, as_toml: bool, file: str | None, force: bool
) -> RulesInForce | FileContents | Exported:
    """Whatever goes to a file is a rules file."""
    rule_set = session.rules(which)
    if not as_toml and file is None:
        return RulesInForce(rule_set)
    made = FileContents(write_toml(rule_set).encode())
    return deliver(session, made, f"the rules {rule_set.name}", "toml", file, force)
