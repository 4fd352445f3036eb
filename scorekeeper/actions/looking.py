"""Looking at a game without changing it."""

from scorekeeper.actions.replies import FileContents, GameCard, GameLog, GameStandings, RulesInForce
from scorekeeper.actions.session import Session
from scorekeeper.notation.rule_sets import write_toml


def card(session: Session) -> GameCard:
    return GameCard(session.load())


def standings(session: Session) -> GameStandings:
    return GameStandings(session.load())


def log(session: Session) -> GameLog:
    return GameLog(session.load())


def rules(session: Session, which: str | None, as_toml: bool) -> RulesInForce | FileContents:
    rule_set = session.rules(which)
    return FileContents(write_toml(rule_set).encode()) if as_toml else RulesInForce(rule_set)
