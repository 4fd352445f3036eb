"""The standings as a text file, to paste into a chat."""

import json

from scorekeeper.actions.replies import FileContents, GameStandings, Reply
from scorekeeper.actions.session import Session
from scorekeeper.actions.writing import deliver
from scorekeeper.terminal.json_replies import as_json
from scorekeeper.terminal.replies import for_shell
from scorekeeper.terminal.text import fitted, without_ornaments

_WIDTH = 80


def standings_to_file(
    session: Session, standings: GameStandings, is_json: bool, file: str, force: bool
) -> Reply:
    if is_json:
        lines = [json.dumps(as_json(standings).value)]
    else:
        drawn = fitted(without_ornaments(for_shell(standings, _WIDTH)), _WIDTH)
        lines = [line.plain for line in drawn]
    made = FileContents("".join(f"{line}\n" for line in lines).encode())
    what = f"the standings of game {standings.saved.number}"
    return deliver(session, made, what, "json" if is_json else "text", file, force)
