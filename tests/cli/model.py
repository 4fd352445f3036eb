"""A game under the default rules, simple enough to check by eye. It shares no code with ours."""

import copy

from tests.naive import BOXES, CALLS, naive_score

MOST = [5, 10, 15, 20, 25, 30, 28, 24, 30, 30, 30, 50]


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

    def __init__(self, players):
        super().__init__(players)
        self.winning_dice = []  # the highest of each tie-break throw that is decided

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
        still_in = self.contenders()
        return [p for p in still_in if len(still_in) > 1 and p["tiebreak"] == self.winning_dice]

    def contenders(self):
        decided = len(self.winning_dice)
        return [p for p in self.leaders() if p["tiebreak"][:decided] == self.winning_dice]

    def decide_throw(self):
        dice = [p["tiebreak"][len(self.winning_dice) :] for p in self.contenders()]
        if dice and all(dice):
            self.winning_dice = self.winning_dice + max(dice)

    def names(self, players):
        return [player["name"] for player in players]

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

    def place(self, name, faces):
        player = self.playing(name)
        if player["throws"][-1:] != [faces]:
            require(len(player["throws"]) < 3)
            player["throws"].append(faces)
        self.fill(player)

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
        tied_before, tied_now = ({model.index(p) for p in model.leaders()} for model in (self, new))
        if verb in ("leave", "join"):
            mover = new.index(new.find(arguments[0]))
            if verb == "join" and mover not in tied_now:
                new[mover]["tiebreak"] = []
            tied_before, tied_now = tied_before - {mover}, tied_now - {mover}
        if tied_before != tied_now:
            new.winning_dice = []
            for player in new:
                player["tiebreak"] = []
        new.decide_throw()
        return new
