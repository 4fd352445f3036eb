"""The ways into one game. Each makes an entry of the model's, and says whether it was accepted."""

from itertools import cycle

from scorekeeper.cli.prompt.bare_sitting import Setup
from scorekeeper.cli.prompt.sitting import Sitting
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from tests.cli.entry_kinds import LINES, fields_of, line_of, named
from tests.cli.model_player import digits
from tests.naive import BOXES
from tests.phones.clients import id_of
from tests.phones.in_process import Phone
from tests.table.tables import Notes

TAPS = {
    "call": "call",
    "throw": "throw",
    "throw_again": "throw",
    "place": "place",
    "score_last": "score",
    "points": "points",
    "scratch": "points",
    "tiebreak": "tiebreak",
    "take_back": "undo",
    "undo": "undo",
    "join": "join",
}
KINDS_BY_DOOR = {
    "shell": list(LINES),
    "prompt": list(LINES),
    "pipe": list(LINES),
    "phone": list(TAPS),
    "language": [kind for kind in LINES if "box" in fields_of(kind)],
}
FOREIGN_BOXES = [
    "Ettor,Tvåor,Treor,Fyror,Femmor,Sexor,Kåk,Fyrtal,Liten stege,Stor stege,Chans,Femtal",
    "Einser,Zweier,Dreier,Vierer,Fünfer,Sechser,Volles Haus,Viererpasch,"
    "Kleine Straße,Große Straße,チョイス,Kniffel",
]
_TURN_KINDS = ("call", "throw", "keep", "score", "points", "scratch", "place")


class Doors:
    def __init__(self, yacht, number):
        self._yacht = yacht
        self.live, self.script = (
            Sitting(Session(Folder(yacht.home), Notes()), Setup(), is_live)
            for is_live in (True, False)
        )
        self._phone = Phone(yacht.home, number)
        self._typed_doors = cycle([self.shell, self.prompt, self.pipe])
        self._languages = cycle(FOREIGN_BOXES)

    def close(self):
        self._phone.close()

    def can_make(self, door, history, entry):
        if entry[0] not in KINDS_BY_DOOR[door]:
            return False
        return door != "phone" or self._page_offers(history, entry)

    def shell(self, history, entry):
        result = self._yacht.attempt(line_of(*entry))
        assert result.code == 0 or (result.code, result.out) == (1, "")
        return result.code == 0

    def prompt(self, history, entry):
        self.live.catch_up()
        outcome = self.live.submit(line_of(*entry))
        if self.live.question and self.live.held.open:  # an undo after a drop was meant
            outcome = self.live.submit("n")
        elif self.live.question and entry == ("undo",):  # so is one of a phone's entry
            outcome = self.live.submit("y")
        self.live.drop_open_line()
        return bool(outcome.replies) and not outcome.beeps

    def pipe(self, history, entry):
        result = self._yacht.attempt("play", stdin=line_of(*entry))
        assert result.code in (0, 1)
        return result.code == 0

    def language(self, history, entry):
        words = dict(zip(BOXES, next(self._languages).split(","), strict=True))
        return next(self._typed_doors)(history, [words.get(each, each) for each in entry])

    def phone(self, history, entry):
        do, given = TAPS[entry[0]], named(*entry)
        name = given.get("name") or history.entries[-1][1]
        fields = {"box": given["box"]} if "box" in given else {}
        if do in ("throw", "place"):
            kept = given.get("kept", "")
            fields |= {
                "dice": digits(given.get("dice") or kept + given["new"]),
                "kept": digits(kept),
            }
        elif do == "points":
            fields["points"] = given.get("points", 0)
        elif do == "tiebreak":
            fields["die"] = int(given["die"])
        if do != "join":
            assert self._phone.tap("sit", name).status == 200
        status = self._phone.tap(do, name, **fields).status
        assert status in (200, 409)
        return status == 200

    def _page_offers(self, history, entry):
        """Whether a tap stands for this very entry. After the bell, many stand for others."""
        model, kind = history.now, entry[0]
        kinds = [each[0] for each in history.entries]
        if kind == "undo":
            return kinds[-1:] == ["tiebreak"] and bool(model.waiting())
        player = next((each for each in model if each.name == entry[1]), None)
        if kind == "join":
            has_begun = any(each.startswith(_TURN_KINDS) for each in kinds)
            return not (player or has_begun or any(p.turns or p.mid_turn for p in model))
        if player is None or self._phone.state()["clock"]["phase"] == "rung":
            return False
        if kind == "take_back":
            needs_agreement = not model.waiting() or any(each.tiebreak for each in model)
            return not needs_agreement and self._undo_takes_back(player.name)
        return kind in ("throw", "tiebreak") or player.late == (kind == "place")

    def _undo_takes_back(self, name):
        """Whether Undo takes back that player's entry, rather than opening a mend."""
        assert self._phone.tap("sit", name).status == 200
        state = self._phone.state()
        (seat,) = (each for each in state["seats"] if each["id"] == id_of(name, state))
        return "takes" in (seat["undo"] or {})
