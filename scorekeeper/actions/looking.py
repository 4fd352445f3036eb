"""Looking at a game without changing it."""

from scorekeeper.actions.replies import FileContents, GameCard, GameLog, GameStandings, RulesInForce
from scorekeeper.actions.session import Session
from scorekeeper.actions.solo import find_marks
from scorekeeper.notation.rule_sets import write_toml


def card(session: Session) -> GameCard:
    return GameCard(session.load())


def standings(session: Session, with_marks: bool) -> GameStandings:
    """Marks take a reading of every game, so they are found only where they will be shown."""
    saved = session.load()
    return GameStandings(saved, find_marks(session.folder, saved) if with_marks else None)


def log(session: Session) -> GameLog:
    return GameLog(session.load())


def rules(session: Session, which: str | None, as_toml: bool) -> RulesInForce | FileContents:
    rule_set = session.rules(which)
    return FileContents(write_toml(rule_set).encode()) if as_toml else RulesInForce(rule_set)
