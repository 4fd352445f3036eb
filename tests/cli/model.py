"""A game on the default card, simple enough to check by eye. It shares no code with ours."""

import json
import re
from contextlib import suppress
from dataclasses import replace

from tests.cli.model_player import (
    Player,
    RefusedError,
    Turn,
    digits,
    holds,
    is_five_alike,
    know,
    require,
)
from tests.naive import CALLS


class Model(list):
    """The players at one moment. Each kind of entry is a method, which `after` calls on a copy."""

    def __init__(self, players, winning_dice=()):
        super().__init__(players)
        self.winning_dice = winning_dice  # the highest of each tie-break throw that is decided

    @property
    def rules(self):
        return self[0].rules

    def find(self, name):
        found = [player for player in self if player.name == name]
        require(found)
        return found[0]

    def present(self):
        return [player for player in self if not player.left]

    def behind(self):
        fewest = min(len(player.turns) for player in self.present())
        return [player for player in self.present() if len(player.turns) == fewest < 12]

    def leaders(self):
        totals = [] if self.behind() else [player.total for player in self.present()]
        return [p for p, total in zip(self.present(), totals, strict=False) if total == max(totals)]

    def waiting(self):
        if behind := self.behind():
            return [player for player in self.present() if player in behind or player.mid_turn]
        still_in = self.contenders()
        return [p for p in still_in if len(still_in) > 1 and p.tiebreak == self.winning_dice]

    def contenders(self):
        decided = len(self.winning_dice)
        return [p for p in self.leaders() if p.tiebreak[:decided] == self.winning_dice]

    def decide_throw(self):
        dice = [p.tiebreak[len(self.winning_dice) :] for p in self.contenders()]
        if dice and all(dice):
            self.winning_dice += max(dice)

    def playing(self, name):
        require(self.behind() and self.find(name) in self.waiting())
        return self.find(name)

    def standings(self):
        """As in the JSON, but with the players by name."""
        totals = {player.name: player.total_and_yacht_bonus() for player in self}
        losers = [player for player in self.leaders() if player not in self.contenders()]

        def row(player):
            total, yacht_bonus = totals[player.name]
            ahead = sum(totals[other.name][0] > total for other in self.present())
            return {
                "place": None if player.left else 2 if player in losers else 1 + ahead,
                "total": total,
                "yacht_bonus": yacht_bonus,
                "left": player.left,
                "call": player.call,
                "throws": [digits(dice) for dice in player.throws],
                "kept": None if player.kept is None else digits(player.kept),
                "tiebreak": list(player.tiebreak),
                "boxes": player.card(),
            }

        return {
            "waiting": [player.name for player in self.waiting()],
            "winners": [] if self.waiting() else [player.name for player in self.contenders()],
            "players": {player.name: row(player) for player in self},
        }

    def call(self, name, box):
        player = self.playing(name)
        require(player.may_call(box) and not player.mid_turn)
        player.call = box

    def throw(self, name, dice):
        player = self.playing(name)
        require(len(player.throws) < 3)
        if player.late:
            player.place((*player.throws, dice))
        else:
            player.throws += (dice,)

    def throw_again(self, name, kept, new):
        player = self.playing(name)
        require(player.throws and holds(player.throws[-1], kept))
        self.throw(name, "".join(sorted(kept + new)))

    def keep(self, name, kept):
        player = self.playing(name)
        require(0 < len(player.throws) < 3 and holds(player.throws[-1], kept))
        player.keeps += ((len(player.throws), kept),)

    def throw_and_keep(self, name, dice, kept):
        self.throw(name, dice)
        self.keep(name, kept)

    def score(self, name, dice, box):
        player = self.playing(name)
        if player.late:
            player.place(player.ending_in(dice))
        else:
            player.fill(Turn(box, player.ending_in(dice)))

    def score_called(self, name, dice, box):
        player = self.playing(name)
        require(player.call == box or (player.may_call(box) and not player.mid_turn))
        player.fill(Turn(box, player.ending_in(dice), called=True))

    def score_last(self, name, box):
        player = self.playing(name)
        require(player.throws)
        know(player.kept is None or player.pays(player.throws[-1], box))  # or the line is doubtful
        player.fill(Turn(box, player.throws))

    def points(self, name, points, box, **how):
        player = self.playing(name)
        require(player.call or not player.late)
        if player.call and points:  # the number may be read as doubled already
            know(not player.throws or points != 2 * player.pays(player.throws[-1], box))
        player.fill(player.by_points(box, player.throws, points, **how))

    def points_as_written(self, name, points, box):
        self.points(name, points, box, as_written=True)

    def points_with_bonus(self, name, points, box):
        require(self.rules["extra_yacht"] and self.find(name).has_yacht())
        self.points(name, points, box, said_five_alike=True)

    def scratch(self, name, box):
        self.points(name, 0, box)

    def place(self, name, dice):
        player = self.playing(name)
        player.place(player.ending_in(dice))

    def timeup(self, *spared):
        hurried = [p for p in self.behind() if not p.late and p.name not in spared]
        require(hurried)
        for player in hurried:
            if player.throws:
                player.place(player.throws)
            else:
                player.late = True

    def timeup_except(self, name):
        self.timeup(self.find(name).name)

    def tiebreak(self, name, die):
        require(not self.behind() and self.find(name) in self.waiting())
        self.find(name).tiebreak += (int(die),)

    def correct(self, name, box, **changes):
        player = self.find(name)
        at = player.round_of(box)
        player.set_round(at, player.corrected(player.turns[at], box, **changes))
        return player.turns[at]

    def fix_dice(self, name, box, dice):
        self.correct(name, box, dice=dice)

    def fix_points(self, name, box, points):
        self.correct(name, box, points=points)

    def fix_box(self, name, box, to):
        player = self.find(name)
        moves = {player.round_of(box): to}
        require(to != player.call)
        if to not in player.open_boxes:
            moves[player.round_of(to)] = box
        for at, new_box in moves.items():
            player.set_round(at, player.corrected(player.turns[at], new_box))

    def fix_called(self, name, box, called=True):
        player, turn = self.find(name), self.correct(name, box)
        at = player.round_of(box)
        require(not called or (self.rules["calls"] and at < 11))
        player.set_round(at, turn._replace(called=called))

    def fix_not_called(self, name, box):
        self.fix_called(name, box, called=False)

    def may_earn_a_bonus(self, name, box):
        player = self.find(name)
        at = player.round_of(box)
        require(not player.turns[at].is_copied)
        return self.rules["extra_yacht"] and player.has_yacht(before=at)

    def fix_bonus(self, name, box):
        require(self.may_earn_a_bonus(name, box))
        turn = self.correct(name, box, bonus=True)
        require(not turn.dice or is_five_alike(turn.dice))

    def fix_no_bonus(self, name, box):
        may_earn = self.may_earn_a_bonus(name, box)
        turn = self.correct(name, box, bonus=False)
        require(not (may_earn and is_five_alike(turn.dice)))

    def fix_copied_bonus(self, name, points):
        player = self.find(name)
        earned = player.total_and_yacht_bonus()[1] - player.copied_bonus
        require(self.rules["extra_yacht"] and any(turn.is_copied for turn in player.turns))
        require(points >= earned and (player.has_yacht() or not points))
        player.copied_bonus = points - earned

    def fix_owner(self, name, box, owners_name):
        giver, owner = self.find(name), self.find(owners_name)
        require(giver is not owner)
        turn, at = self.correct(name, box), giver.round_of(box)
        in_exchange = owner.turns[at : at + 1]
        know(not any(each.is_copied for each in (turn, *in_exchange)))
        know(in_exchange or not owner.mid_turn)
        owner.set_round(at, turn)
        giver.set_round(at, *in_exchange)
        for player in (giver, owner):
            boxes = [each.box for each in player.turns]
            require(len(set(boxes)) == len(boxes) and player.call not in boxes)

    def fix_throw(self, name, dice):
        player = self.find(name)
        require(player.throws)
        player.set_throws((*player.throws[:-1], dice))

    def fix_call(self, name, box):
        player = self.find(name)
        require(player.mid_turn and player.may_call(box))
        player.call = box

    def fix_no_call(self, name):
        require(self.find(name).call)
        self.find(name).call = None

    def take_back(self, name):
        self.find(name).take_back()

    def join(self, name):
        require(self.waiting() and name not in [player.name for player in self])
        self.append(Player(name, len(self), self.rules))

    def come_back(self, name):
        know(name in [player.name for player in self])
        require(self.waiting() and self.find(name).left)
        self.find(name).left = False

    def leave(self, name):
        require(self.waiting() and not self.find(name).left and len(self.present()) > 1)
        self.find(name).left = True

    def rename(self, name, new):
        require(new == name or new not in [player.name for player in self])
        self.find(name).name = new

    def reseat(self, names):
        named = [self.find(name) for name in names.split()]
        require(self.waiting() and all(player in named for player in self.present()))
        self[:] = [*named, *(player for player in self if player not in named)]

    def after(self, kind, *arguments):
        if kind == "join":  # the same words bring a leaver back
            know(not any(player.left and player.name == arguments[0] for player in self))
        new = Model(map(replace, self), self.winning_dice)
        getattr(new, kind)(*arguments)
        for player in new:
            if kind.startswith("fix") and not player.has_yacht():
                player.copied_bonus = 0
        tied_before, tied_now = ({p.arrival for p in model.leaders()} for model in (self, new))
        if kind in ("leave", "join", "come_back"):
            mover = new.find(arguments[0])
            if kind != "leave" and mover.arrival not in tied_now:
                mover.tiebreak = ()
            tied_before, tied_now = tied_before - {mover.arrival}, tied_now - {mover.arrival}
        if tied_before != tied_now:
            new.winning_dice = ()
            for player in new:
                player.tiebreak = ()
        new.decide_throw()
        return new


class History:
    """A game's entries, and the model before and after each."""

    def __init__(self, moments, entries=(), undone=()):
        self.moments, self.entries, self.undone = moments, entries, undone

    @classmethod
    def of(cls, names, rules=CALLS):
        return cls((Model(Player(name, at, rules) for at, name in enumerate(names)),))

    @property
    def now(self):
        return self.moments[-1]

    def after(self, kind, *arguments):
        if kind in ("undo", "redo", "edit"):
            return getattr(self, kind)(*arguments)
        entry = kind, *arguments
        return History((*self.moments, self.now.after(*entry)), (*self.entries, entry))

    def undo(self):
        require(self.entries)
        return History(self.moments[:-1], self.entries[:-1], (self.entries[-1], *self.undone))

    def redo(self):
        require(self.undone)
        new = self.after(*self.undone[0])
        return History(new.moments, new.entries, self.undone[1:])

    def edit(self, flags):
        """The same entries under other rules, if they still put each turn in the same box."""
        settings = {key: json.loads(value) for key, value in re.findall(r"(\w+)=(\w+)", flags)}
        rules = {**(CALLS if "--rules calls" in flags else self.now.rules), **settings}
        calls = [p.call for p in self.now.present()] + [t.called for p in self.now for t in p.turns]
        require(rules["calls"] or not any(calls))
        know(rules["extra_yacht"] or not any(player.copied_bonus for player in self.moments[0]))
        new = History((Model(replace(player, rules=rules) for player in self.moments[0]),))
        for entry in self.entries:
            try:
                new = new.after(*entry)
            except RefusedError:
                know(entry[0] == "tiebreak")  # a die that is no longer owed is dropped
        played = ([[t[:4] for t in p.turns] for p in each.now] for each in (self, new))
        know(next(played) == next(played))
        redone = new
        with suppress(RefusedError):
            for entry in self.undone:
                redone = redone.after(*entry)
        return History(new.moments, new.entries, redone.entries[len(new.entries) :])
