"""The standings as a text file, to paste into a chat."""

import json

from scorekeeper.actions.replies import FileContents, GameStandings, Reply
from scorekeeper.actions.session import Session
from scorekeeper.actions.writing import deliver
from scorekeeper.engine.summary import summarise
from scorekeeper.views.replies import for_shell
from scorekeeper.views.text import fitted, without_ornaments

_WIDTH = 80


def standings_to_file(
    session: Session, standings: GameStandings, as_json: bool, file: str, force: bool
) -> Reply:
    saved = standings.saved
    if as_json:
        lines = [json.dumps(summarise(saved.game, saved.number))]
    else:
        drawn = fitted(without_ornaments(for_shell(standings, _WIDTH)), _WIDTH)
        lines = [line.plain for line in drawn]
    made = FileContents("".join(f"{line}\n" for line in lines).encode())
    what = f"the standings of game {saved.number}"
    return deliver(session, made, what, "json" if as_json else "text", file, force)
