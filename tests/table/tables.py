"""Tables, sessions and prompts with no terminal."""

from contextlib import nullcontext
from datetime import date

from scorekeeper.engine.log import Log
from scorekeeper.engine.rules import RULE_SETS
from scorekeeper.engine.seats import new_game
from scorekeeper.store.documents import Filing, encode
from scorekeeper.store.folder import Folder
from scorekeeper.table.table import Table

LONG_AGO = Filing(date(2026, 12, 18))


class Notes(list):
    note = list.append

    def progress(self, label, known_slow):
        return nullcontext(lambda done, total: None)


def new_table(home, names="Ann Bob", rules="calls", filing=LONG_AGO, **settings):
    folder, log = Folder(home), Log(new_game(RULE_SETS[rules].changed(**settings), names.split()))
    with folder.numbering_lock():
        return Table(folder, folder.add(encode(filing, log)))
