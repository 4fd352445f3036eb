"""Every command, in any order, against a model simple enough to check by eye."""

import copy
import shutil
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tests.naive import BOXES, CALLS, naive_score
from tests.running import Yacht

NAMES = ["Ann", "Bob", "Cy"]
MOST = [5, 10, 15, 20, 25, 30, 28, 24, 30, 30, 30, 50]
names, boxes = st.sampled_from(NAMES), st.sampled_from(BOXES)
dice = st.sampled_from(["11112", "12345", "22333", "44446", "66666"])


class RefusedError(Exception):
    pass


def require(condition):
    if not condition:
        raise RefusedError


def seat(name):
    return {
        "name": name,
        "turns": [],
        "call": None,
        "throws": [],
        "late": False,
        "left": False,
        "tiebreak": [],
    }


def pays(faces, box):
    return naive_score([int(face) for face in faces], box, CALLS)


def total(player):
    return sum(pays(faces, box) * (1 + called) for box, faces, called in player["turns"])


def open_boxes(player):
    return [box for box in BOXES if box not in [turn[0] for turn in player["turns"]]]


class Model(list):
    """The players of one game under the default rules."""

    def find(self, name):
        found = [player for player in self if player["name"] == name]
        require(found)
        return found[0]

    def present(self):
        return [player for player in self if not player["left"]]

    def behind(self):
        fewest = min(len(player["turns"]) for player in self.present())
        return [player for player in self.present() if len(player["turns"]) == fewest < 12]

    def leaders(self):
        best = max(map(total, self.present()))
        return [] if self.behind() else [p for p in self.present() if total(p) == best]

    def waiting(self):
        if self.behind():
            return [
                p
                for p in self.present()
                if p in self.behind() or p["call"] or p["throws"] or p["late"]
            ]
        still_in, throw = self.leaders(), 0
        while len(still_in) > 1 and all(len(p["tiebreak"]) > throw for p in still_in):
            highest = max(p["tiebreak"][throw] for p in still_in)
            still_in, throw = [p for p in still_in if p["tiebreak"][throw] == highest], throw + 1
        return [p for p in still_in if len(still_in) > 1 and len(p["tiebreak"]) == throw]

    def playing(self, name):
        require(self.behind() and self.find(name) in self.waiting())
        return self.find(name)

    def fill(self, player, box=None):
        faces = player["throws"][-1]
        best = min(open_boxes(player), key=lambda b: (-pays(faces, b), MOST[BOXES.index(b)]))
        player["turns"].append([box or player["call"] or best, faces, bool(player["call"])])
        player.update(call=None, throws=[], late=False)

    def call(self, name, box):
        player = self.playing(name)
        require(not (player["call"] or player["throws"] or player["late"]))
        require(box in open_boxes(player) and len(player["turns"]) < 11)
        player["call"] = box

    def throw(self, name, faces):
        player = self.playing(name)
        require(len(player["throws"]) < 3)
        player["throws"].append(faces)
        if player["late"]:
            self.fill(player)

    def score(self, name, faces, box):
        player = self.playing(name)
        if player["late"]:
            return self.throw(name, faces)
        if player["throws"][-1:] != [faces]:
            self.throw(name, faces)
        require(box in open_boxes(player) and player["call"] in (None, box))
        return self.fill(player, box)

    def timeup(self):
        hurried = [player for player in self.behind() if not player["late"]]
        require(hurried)
        for player in hurried:
            player["late"] = True
            if player["throws"]:
                self.fill(player)

    def tiebreak(self, name, die):
        require(not self.behind() and self.find(name) in self.waiting())
        self.find(name)["tiebreak"].append(int(die))

    def fix(self, name, box, _, faces):
        require(box not in open_boxes(self.find(name)))
        next(turn for turn in self.find(name)["turns"] if turn[0] == box)[1] = faces

    def join(self, name):
        require(self.waiting() and name not in [player["name"] for player in self.present()])
        if name not in [player["name"] for player in self]:
            self.append(seat(name))
        self.find(name)["left"] = False

    def leave(self, name):
        require(self.waiting() and self.find(name) in self.present() and len(self.present()) > 1)
        self.find(name)["left"] = True

    def rename(self, name, new):
        require(new == name or new not in [player["name"] for player in self])
        self.find(name)["name"] = new

    def after(self, verb, *arguments):
        new = copy.deepcopy(self)
        getattr(new, verb)(*arguments)
        if [self.index(p) for p in self.leaders()] != [new.index(p) for p in new.leaders()]:
            for player in new:
                player["tiebreak"] = []
        return new


class Commands(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.yacht = Yacht(Path(tempfile.mkdtemp()))
        self.games, self.last, self.current = {}, 0, None

    def teardown(self):
        shutil.rmtree(self.yacht.home)

    @property
    def model(self):
        return self.games[self.current][0][-1]

    def began(self, players):
        self.current = self.last = self.last + 1
        self.games[self.current] = [Model(map(seat, players))], []

    def enter(self, *words):
        past, future = self.games[self.current]
        try:
            past.append(self.model.after(*words))
        except RefusedError:
            self.yacht.refuses(" ".join(words))
        else:
            future.clear()
            self.yacht(" ".join(words))

    @initialize(rounds=st.sampled_from([0, 10, 12]))
    def start(self, rounds):
        self.yacht("new Ann Bob")
        self.began(["Ann", "Bob"])
        for box in BOXES[:rounds]:
            self.enter("score", "Ann", "12345", box)
            self.enter("score", "Bob", "12345", box)

    @rule(
        words=st.tuples(st.just("call"), names, boxes)
        | st.tuples(st.just("throw"), names, dice)
        | st.tuples(st.just("score"), names, dice, boxes)
        | st.tuples(st.just("tiebreak"), names, st.sampled_from("56"))
        | st.tuples(st.just("fix"), names, boxes, st.just("--dice"), dice)
        | st.tuples(st.sampled_from(["join", "leave"]), names)
        | st.tuples(st.just("rename"), names, names)
        | st.just(("timeup",))
    )
    def any_entry(self, words):
        self.enter(*words)

    @precondition(lambda self: self.model.waiting())
    @rule(faces=dice)
    def legal_entry(self, faces):
        player = self.model.waiting()[-1]
        if self.model.behind():
            self.enter("score", player["name"], faces, player["call"] or open_boxes(player)[0])
        else:
            self.enter("tiebreak", player["name"], faces[-1])

    @rule(verb=st.sampled_from(["undo", "redo"]))
    def travel(self, verb):
        past, future = self.games[self.current]
        source, target = (past, future) if verb == "undo" else (future, past)
        if len(source) > (verb == "undo"):
            self.yacht(verb)
            target.append(source.pop())
        else:
            self.yacht.refuses(verb)

    @rule(verb=st.sampled_from(["rematch", "resume", "delete", "import"]), number=st.integers(1, 3))
    def manage(self, verb, number):
        if verb == "rematch":
            self.yacht("rematch")
            self.began([p["name"] for p in self.model[1:] + self.model[:1] if not p["left"]])
        elif verb == "import":
            self.yacht("import -", stdin="players: Cy, Ann")
            self.began(["Cy", "Ann"])
        elif number not in self.games:
            self.yacht.refuses(f"{verb} {number}")
        elif verb == "resume":
            self.yacht(f"resume {number}")
            self.current = number
        elif number != self.current:
            self.yacht(f"delete {number} --yes")
            del self.games[number]

    @rule(
        command=st.sampled_from(
            ["card", "standings", "log", "rules", "stats", "review", "odds 12345"]
        )
    )
    def look(self, command):
        before = self.yacht.saves()
        assert self.yacht(command).out
        assert self.yacht.saves() == before

    @rule(name=names)
    def hint(self, name):
        has_choice = any(
            p["name"] == name and open_boxes(p) and not p["late"] for p in self.model.present()
        )
        assert self.yacht.attempt("hint", name).code == (0 if has_choice else 1)

    @rule()
    def export_and_replay(self):
        replayed = self.yacht("replay -", stdin=self.yacht("export").out).out
        assert replayed.endswith(self.yacht("standings").out.partition("\n")[2])

    @invariant()
    def agrees(self):
        found = self.yacht.json()
        assert found["game"] == self.current
        assert found["waiting"] == [player["name"] for player in self.model.waiting()]
        assert bool(found["winners"]) == (not self.model.waiting())
        assert {
            p["name"]: (p["total"], p["call"], len(p["throws"]), p["left"], p["tiebreak"])
            for p in found["players"]
        } == {
            p["name"]: (total(p), p["call"], len(p["throws"]), p["left"], p["tiebreak"])
            for p in self.model
        }
        assert [game["game"] for game in self.yacht.json("games")] == list(self.games)


TestCommands = Commands.TestCase
TestCommands.settings = settings(max_examples=settings().max_examples // 3, stateful_step_count=60)
