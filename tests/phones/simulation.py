"""Whole made-up games from several phones and a typist, with every kind of interruption.

The simulation keeps what each player truly threw. After every move, the saved game must say the
same, and the clock must be as it was unless that move was the table's own.
"""

import random
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from unittest import mock

from scorekeeper.cli.prompt.sitting import Setup, Sitting
from scorekeeper.engine.summary import summarise
from scorekeeper.session import Session
from scorekeeper.store.folder import Folder
from scorekeeper.web import guards
from tests import naive
from tests.phones.clients import eventually, free_port
from tests.table.tables import Notes, new_table

SHORT_CARD = [*naive.UPPER, "yacht"]
_NAMES = [
    *("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"),
    *("Ida", "Jon", "Kay", "Lou", "Max", "Ned", "Oda", "Pia"),
]


@dataclass(eq=False)
class Person:
    name: str
    phone: object = None
    card: dict = field(default_factory=dict)
    """Each filled box with its dice and whether it was called or placed, in the order filled."""
    call: str | None = None
    throws: list = field(default_factory=list)
    tie_dice: list = field(default_factory=list)
    keying: tuple | None = None
    """The kept dice, the new ones and how many of those are keyed in, while that is unfinished."""
    has_left: bool = False


def digits(dice):
    return "".join(map(str, dice))


class Simulation:
    def __init__(self, home, seed, bring_phone, rules, order, is_short=False, mends_on_phones=True):
        """`bring_phone` gives a new phone at an address: see `simulated_phones.py`."""
        self.rng, self.home, self.bring_phone = random.Random(seed), home, bring_phone
        self.mends_on_phones, self.order = mends_on_phones, order
        self.rules = {**naive.SETS[rules], **({"boxes": SHORT_CARD} if is_short else {})}
        self.people = [Person(name) for name in _NAMES[:4]]
        self.spare_names = _NAMES[4:]
        self.phones, self.done, self.story = [], Counter(), []
        self.timed = None
        """The round and the people that the clock has been started for."""
        self.has_rung = False
        self.just_scored = None
        settings = {"order": order, "boxes": tuple(self.rules["boxes"]), "tie_break": True}
        new_table(home, " ".join(_NAMES[:4]), rules, **settings)
        self._folder = Folder(home)
        self.listen = f"127.0.0.1:{free_port()}"

    def play(self):
        """Play to the end, and give how often each thing happened."""
        with ExitStack() as self.opened, mock.patch.object(guards, "MOST_A_SECOND", 10**6):
            self._open_the_laptop()
            self.opened.callback(lambda: self.laptop.close())
            people = self.rng.sample(self.people, 3)  # the typist enters for the fourth
            self._seat(people[:2])
            self._seat(people[2:])
            self._open_a_round()
            try:
                while awaited := self._awaited():
                    self._advance(self.rng.choice(awaited))
                    while self._awaited() and self.rng.random() < self._chance_of_interruption():
                        self._interrupt()
            except Exception as error:
                error.add_note("\n".join(["The last moves:", *self.story[-12:]]))
                raise
        present = [person for person in self.people if not person.has_left]
        best = max(present, key=lambda it: (self._total(it), it.tie_dice))
        assert self._summary()["winners"] == [best.name]
        return self.done

    # The laptop

    def _open_the_laptop(self):
        session = Session(Folder(self.home), Notes())
        self.laptop = Sitting(session, Setup(listen=self.listen), is_live=False)

    def _type(self, line):
        self.story.append(f"typed: {line}")
        self.laptop.catch_up()
        # The release of save format 3, on which this must also run, has only `submit`.
        enter = getattr(self.laptop, "attempt", self.laptop.submit)
        if hasattr(refusal := enter(line), "reason"):
            raise refusal.as_error()

    def _summary(self):
        return summarise(self._folder.load(1).game)

    def _clock(self):
        return self.laptop.table.clock.reading(self._folder.load(1).game)

    def _seat(self, people):
        phone = self.opened.enter_context(closing(self.bring_phone(self.laptop.phones.on.address)))
        self.phones.append(phone)
        for person in people:
            phone.sit(person.name)
            person.phone = phone
        self._settle()

    # What is true

    def _total(self, person):
        return naive.naive_total(person.card, self.rules)[0]

    def _awaited(self):
        waiting = self._summary()["waiting"]
        return [person for person in self.people if person.name in waiting]

    def _truth(self):
        return {
            person.name: (
                {box: (sorted(it["dice"]), it["called"]) for box, it in person.card.items()},
                [person.call, [sorted(dice) for dice in person.throws], person.tie_dice],
                self._total(person),
            )
            for person in self.people
        }

    def _on_record(self):
        return {
            player["name"]: (
                {box: (list(it["dice"]), it["called"]) for box, it in player["boxes"].items()},
                [
                    player["call"],
                    [list(dice) for dice in player["throws"]],
                    list(player["tiebreak"]),
                ],
                player["total"],
            )
            for player in self._summary()["players"]
        }

    def _settle(self):
        """Wait for the phones, and then check every card."""
        for phone in self.phones:
            phone.wait_until_saved()
        saved, true = self._on_record(), self._truth()
        assert saved == true, f"wrong cards: {[name for name in true if saved[name] != true[name]]}"
        summary, awaited = self._summary(), self._awaited()
        for phone in self.phones:
            phone.wait_to_show(summary, self._clock().phase)
        for person in self.people:
            if person not in awaited:
                person.keying = None

    def _pays(self, person, dice, but_for=None):
        """What the dice pay in each box that may take them."""
        filled = {
            box: naive.naive_score(turn["dice"], box, self.rules)
            for box, turn in person.card.items()
            if box != but_for
        }
        boxes = [box for box in self.rules["boxes"] if box not in filled]
        if person.call and not but_for:
            boxes = [person.call]
        turns = {box: naive.naive_turn(dice, box, filled, self.rules, person.call) for box in boxes}
        return {box: turn[0] for box, turn in turns.items() if turn}

    def _is_late(self, person):
        return self.has_rung and self._is_timed(person)

    def _is_timed(self, person):
        if self.timed is None or person.has_left:
            return False
        return person in self.timed[1] and len(person.card) + 1 == self.timed[0]

    def _is_clock_in_use(self):
        return self.timed is not None and any(
            len(person.card) < self.timed[0] and not person.has_left for person in self.timed[1]
        )

    # Playing

    def _dice(self, count):
        if self.rules["extra_yacht"] and self.rng.random() < 0.3:
            return [self.rng.choice([1, 4])] * count
        return [self.rng.randint(1, 6) for _ in range(count)]

    def _advance(self, person):
        """One call, throw, box or tie-break die, or the first keys of a throw."""
        round_before, self.just_scored = self._summary()["round"], None
        boxes_before = len(person.card)
        if person.phone:
            person.phone.take(person)
        can_call = self.rules["calls"] and len(person.card) < len(self.rules["boxes"]) - 1
        if len(person.card) == len(self.rules["boxes"]):
            self._throw_a_die(person)
        elif self._is_late(person) and not person.keying and person.throws:
            self._place(person, person.throws[-1], person.phone and person.phone.lie_as_shown)
        elif person.keying or self._is_late(person):
            self._throw(person)
        elif can_call and not (person.call or person.throws) and self.rng.random() < 0.3:
            self._call(person)
        elif not person.throws or (len(person.throws) < 3 and self.rng.random() < 0.3):
            self._throw(person)
        else:
            self._score(person)
        self._settle()
        if len(person.card) > boxes_before and person.phone:
            person.phone.holder = None
        if self._summary()["round"] > max(round_before, self.done["rounds"]):
            self._open_a_round()

    def _open_a_round(self):
        """Whoever a shared phone is to open on takes it without looking."""
        self.done["rounds"] = self._summary()["round"]
        for phone in self.phones:
            awaited = [person for person in self._awaited() if person.phone is phone]
            has_begun = any(person.call or person.throws for person in awaited)
            phone.holder = awaited[0] if awaited and not has_begun else None

    def _call(self, person):
        person.call = self.rng.choice([it for it in self.rules["boxes"] if it not in person.card])
        self.story.append(f"{person.name} calls {person.call}")
        if person.phone:
            person.phone.call(person, person.call)
        else:
            self._type(f"{person.name} call {person.call}")

    def _throw(self, person):
        if person.keying:
            kept, new, keyed = person.keying
        else:
            can_keep = person.throws and not self._is_late(person)
            kept = self.rng.sample(person.throws[-1], self.rng.randint(0, 3)) if can_keep else []
            new, keyed = self._dice(5 - len(kept)), 0
        self.story.append(f"{person.name} keeps {kept} and throws {new}, with {keyed} keyed in")
        if person.phone and not keyed and self.rng.random() < 0.3:
            person.keying = kept, new, self.rng.randint(1, len(new) - 1)
            person.phone.begin_a_throw(kept, new[: person.keying[2]])
            self.done["keys left half tapped"] += 1
            return
        person.keying = None

        def key_in(person):
            person.phone.throw(person, kept, new, keyed, self._is_late(person))

        if self._is_late(person):
            self._place(person, kept + new, person.phone and key_in)
            return
        if person.phone:
            self._over_a_bad_network(person, lambda: key_in(person))
        else:
            self._type(f"{person.name} {digits(kept)}+{digits(new)}".replace(" +", " "))
        person.throws.append(kept + new)

    def _score(self, person):
        pays = self._pays(person, person.throws[-1])
        is_a_yacht = pays.get("yacht")
        box = "yacht" if is_a_yacht else self.rng.choice(list(pays))
        self.story.append(f"{person.name} scores {box}")
        if person.phone:
            self._over_a_bad_network(person, lambda: person.phone.score(person, box))
        else:
            self._type(f"{person.name} {box}")
        self.just_scored = person, person.call, person.throws
        self._fill(person, box, person.throws[-1], is_placed=False)

    def _place(self, person, dice, on_the_phone):
        """The box is read back, since only its points are checked here and several may be level."""
        self.story.append(f"{person.name}'s {dice} is placed")
        if on_the_phone:
            on_the_phone(person)
            person.phone.wait_until_saved()
        else:
            self._type(f"timeup {person.name} {digits(dice)}")
        (box,) = self._on_record()[person.name][0].keys() - person.card.keys()
        pays = self._pays(person, dice)
        assert pays[box] == max(pays.values())
        self._fill(person, box, dice, is_placed=True)
        self.done["placed at the bell"] += 1

    def _fill(self, person, box, dice, is_placed):
        self.done["jokers"] += len(set(dice)) == 1 and "yacht" in person.card
        person.card[box] = {"dice": dice, "called": bool(person.call), "is_placed": is_placed}
        person.call, person.throws = None, []

    def _throw_a_die(self, person):
        die = self.rng.randint(1, 6)
        if person.phone:
            person.phone.throw_a_die(person, die)
            person.phone.holder = None
        else:
            self._type(f"tiebreak {person.name} {die}")
        person.tie_dice.append(die)

    def _over_a_bad_network(self, person, tap):
        """Make a tap. Now and then it has to wait, while other things happen."""
        if self.rng.random() > 0.15:
            tap()
            return
        self.story.append("the network is cut")
        with person.phone.cut_off():
            tap()
            meanwhile = [self._rename, self._restart, self._reload, self._ring]
            self.rng.choice(meanwhile)(person)
        self.done["cuts"] += 1

    # Interruptions. Each is given a player, and says whether it could be done.

    def _chance_of_interruption(self):
        """A bell does not last long, so more happens while it does."""
        return 0.7 if any(map(self._is_late, self.people)) else 0.3

    def _interruptions(self):
        return [
            *(self._reload, self._rename, self._reseat, self._restart, self._add, self._remove),
            *(self._mend, self._mend, self._mend, self._undo, self._undo, self._undo_at_the_laptop),
            *(self._start_the_clock, self._start_the_clock, self._ring),
        ]

    def _interrupt(self):
        kind = self.rng.choice(self._interruptions())
        person = self.rng.choice([it for it in self.people if not it.has_left])
        before, others = self._clock(), [it for it in self.people if it is not person]
        is_anothers_clock = any(map(self._is_timed, others))
        self.story.append(f"{kind.__name__} for {person.name}")
        if not kind(person):
            return
        self.done[kind.__name__.strip("_")] += 1
        self._settle()
        if is_anothers_clock and kind not in (self._start_the_clock, self._ring):
            after = self._clock()
            is_the_same = after.phase == before.phase and after.left <= before.left
            assert is_the_same, f"the clock went from {before} to {after}"
            self.done[f"interruptions under a {after.phase} clock"] += 1

    def _reload(self, person):
        if person.phone:
            person.phone.reload()
        return person.phone

    def _rename(self, person):
        name = self.spare_names.pop(0)
        self._type(f"rename {person.name} to {name}")
        self.spare_names.append(person.name)
        person.name = name
        return True

    def _reseat(self, person):
        if self.order == "seats" and (self._is_clock_in_use() or not self._is_level()):
            return False
        self.rng.shuffle(self.people)
        self._type(f"reseat {' '.join(it.name for it in self.people)}")
        self.just_scored = None
        if self.order == "seats":
            self._let_go_of_the_phones()
        return True

    def _is_level(self):
        return len({len(it.card) for it in self.people if not it.has_left}) == 1

    def _let_go_of_the_phones(self):
        """Nobody can be sure whose turn it is now, so each will tap their name."""
        for phone in self.phones:
            phone.holder = None

    def _restart(self, person):
        self.laptop.close()
        self._open_the_laptop()
        return True

    def _add(self, person):
        if len(self.people) == 5 or self._summary()["status"] != "playing":
            return False
        latecomer = Person(self.spare_names.pop(0))
        self._type(f"join {latecomer.name}")
        self.people.append(latecomer)
        self.just_scored = None
        self._settle()
        if self.rng.random() < 0.5:
            self._seat([latecomer])
        self._let_go_of_the_phones()
        return True

    def _remove(self, person):
        is_playing = all(len(it.card) < len(self.rules["boxes"]) - 1 for it in self.people)
        if any(it.has_left for it in self.people) or not is_playing or self.rng.random() < 0.7:
            return False
        self._type(f"leave {person.name}")
        person.has_left, self.just_scored = True, None
        self._let_go_of_the_phones()
        return True

    def _start_the_clock(self, person):
        awaited = self._awaited()
        is_one_round = len({len(it.card) for it in awaited}) == 1
        if self._is_clock_in_use() or not is_one_round or self._summary()["status"] != "playing":
            return False
        if self.order == "seats" and len(awaited) > 1:
            return False
        self._type("timer 3000")
        present = [it for it in self.people if not it.has_left]
        self.timed = len(awaited[0].card) + 1, awaited if self.order == "seats" else present
        self.has_rung, self.just_scored = False, None
        return True

    def _ring(self, person):
        if self.has_rung or not any(map(self._is_timed, self.people)):
            return False
        self._type("timer 0.001")
        eventually(lambda: self._clock().phase == "rung")
        self.has_rung = True
        return True

    def _mend(self, person):
        """Correct an old turn's dice, box or call. A card with five alike is left as it is."""
        has_five_alike = any(len(set(turn["dice"])) == 1 for turn in person.card.values())
        boxes = [box for box, turn in person.card.items() if not turn["is_placed"]]
        is_last_round = any(len(it.card) == len(self.rules["boxes"]) for it in self.people)
        if has_five_alike or not boxes or is_last_round:
            return False
        box = self.rng.choice(boxes)
        turn = person.card[box]
        phone = person.phone if self.mends_on_phones and self.rng.random() < 0.7 else None
        if person.keying or self._is_late(person):
            phone = None
        if phone:
            phone.take(person)
        how = self.rng.choice(["dice", "move", *["call"] * self.rules["calls"]])
        if how == "dice":
            turn["dice"] = [1, 2, *self._dice(3)]
            mend, line = ("menddice", turn["dice"]), digits(turn["dice"])
        elif how == "call":
            turn["called"] = not turn["called"]
            mend, line = ("mendcall", turn["called"]), "called" if turn["called"] else "not called"
        else:
            placed = [each for each in person.card if each not in boxes]
            barred = (box, person.call, *placed)
            targets = [each for each in self.rules["boxes"] if each not in barred]
            if not targets:
                return False
            to = self.rng.choice(targets)
            swap = {box: to, to: box}
            person.card = {swap.get(each, each): it for each, it in person.card.items()}
            mend, line = ("move", to), f"to {to}"
        if phone:
            phone.mend(person, box, *mend)
            self.done["mends on a phone"] += 1
        else:
            self._type(f"fix {person.name} {box} {line}")
        self.just_scored = None
        return True

    def _undo(self, person):
        """Undo on a phone: the box that has just been scored, or else a throw."""
        if self.just_scored and self._is_the_moment_just_past(self.just_scored[0]):
            person, call, throws = self.just_scored
            person.card.popitem()
            person.call, person.throws = call, throws
            self._let_go_of_the_phones()
        elif person.phone and person.throws and not person.keying:
            person.throws.pop()
        else:
            return False
        person.phone.undo(person)
        self.just_scored = None
        return True

    def _is_the_moment_just_past(self, person):
        """Whether a phone's player has scored with no bell, and nobody is any further on."""
        if not person.phone or self.has_rung:
            return False
        if self.order == "seats":
            has_begun = any(it.call or it.throws for it in self.people)
            return not has_begun and not self._is_clock_in_use()
        turns_begun = [len(it.card) + bool(it.call or it.throws) for it in self.people]
        timed_round = self.timed[0] if self._is_clock_in_use() else 0
        return max(*turns_begun, timed_round) <= len(person.card)

    def _undo_at_the_laptop(self, person):
        """Take back a player's last box, however far the others have gone."""
        last = list(person.card.values())[-1:]
        is_last_round = any(len(it.card) == len(self.rules["boxes"]) for it in self.people)
        if not last or last[0]["is_placed"] or person.call or person.throws or is_last_round:
            return False
        if self.has_rung and self.timed[0] <= len(person.card):
            return False
        self._type(f"undo {person.name}")
        box, turn = person.card.popitem()
        # Which earlier throws come back is the engine's own business, but not the last of them.
        person.call, person.throws, _ = self._on_record()[person.name][1]
        assert person.throws[-1] == sorted(turn["dice"])
        assert person.call == (box if turn["called"] else None)
        person.keying, self.just_scored = None, None
        self._let_go_of_the_phones()
        return True
