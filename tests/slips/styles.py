"""Typing a true table in the styles of the manual."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from tests.naive import SETS, UPPER
from tests.slips.table import Moment, Seat
from tests.slips.words import BOX_NAMES, NUMBERS, PLURALS, SHORT_FORMS, VERBS

STYLES = (
    *("five dice", "keeps", "plus", "one line", "points", "count", "scratch", "spoken"),
    *("call", "star", "tie-break", "interleaved"),
    *("whole name", "initial", "no name", "box name", "short form"),
)


class Word(NamedTuple):
    kind: str
    value: str
    write: Callable[[str], str] = str
    style: str | None = None


class Step(NamedTuple):
    """A line of one turn, before it is given a name."""

    words: list[Word]
    style: str
    after: Seat


class Line(NamedTuple):
    words: list[Word]
    styles: set[str]
    seat: int
    round: int
    before: Moment
    after: tuple[Seat, ...]

    @property
    def text(self):
        return written(self.words)


def written(words):
    return " ".join(" ".join(word.write(word.value) for word in words).split())


def in_words(dice):
    """As in "three fours, a two and a six"."""
    counts = Counter(dice).most_common()
    if len(counts) == 1:
        return " ".join(NUMBERS[int(die)] for die in dice)
    *groups, last = [
        f"a {NUMBERS[int(die)]}" if count == 1 else f"{NUMBERS[count]} {PLURALS[int(die)]}"
        for die, count in counts
    ]
    return f"{', '.join(groups)} and {last}"


def true_lines(rng, table):
    """Every line of the game, in the order typed."""
    seats, lines = [Seat({}) for _ in table.names], []
    for number, turns in enumerate(zip(*table.turns, strict=True)):
        to_type = {
            seat: _Wording(rng, turn, seats[seat]).steps() for seat, turn in enumerate(turns)
        }
        is_free, mixing, touched = SETS[table.rule_set]["calls"], rng.choice([0, 0.3, 1]), []
        while to_type:
            up = touched[-1] if touched else min(to_type)
            waiting = (up, *(seat for seat in to_type if is_free and seat != up))
            seat = rng.choice(waiting) if rng.random() < mixing else up
            before = Moment(table.rule_set, table.names, tuple(seats), waiting)
            words, style, seats[seat] = to_type[seat].pop(0)
            was_left = seat in touched and lines[-1].seat != seat
            others_have_dice = any(seats[other].throws for other in touched if other != seat)
            is_a_zero = not to_type[seat] and not turns[seat].points
            may_be_anothers = was_left or (others_have_dice and is_a_zero)
            words = [_name(rng, before, seat, words, may_be_anothers), *words]
            styles = {style, *(word.style for word in words if word.style)}
            touched = [other for other in touched if other != seat]
            if touched:
                styles.add("interleaved")
            if to_type[seat]:
                touched.append(seat)
            else:
                del to_type[seat]
            lines.append(Line(words, styles, seat, number, before, tuple(seats)))
    for dice in table.tie_break:
        lines += _tie_break_lines(rng, dice, lines[-1])
    return lines


def _tie_break_lines(rng, dice, last):
    owing = list(dice)
    while owing:
        before = last.before._replace(seats=last.after, waiting=tuple(owing), is_tie_break=True)
        count, words = rng.randint(1, len(owing)), []
        for seat in owing[:count]:
            words += [Word("name", before.names[seat]), Word("dice", str(dice[seat]))]
        yield Line(words, {"tie-break"}, owing[0], last.round, before, last.after)
        owing = owing[count:]


def _name(rng, moment, seat, words, may_be_anothers):
    """The name is left out only where the manual says that the prompt does not ask for it."""
    name = moment.names[seat]
    is_doubtful = "Charlie" in moment.names and written(words).startswith("ch ")
    is_doubtful = is_doubtful or written(words).startswith("no ")
    callers = [it for it in moment.seats if it.call and not it.throws]
    needs_a_name = is_doubtful or callers[1:] or may_be_anothers
    if seat == moment.waiting[0] and not needs_a_name and rng.random() < 0.6:
        return Word("name", "", style="no name")
    is_unique = [other[0] for other in moment.names].count(name[0]) == 1
    is_an_article = name[0] == "A" and written(words).split()[0].isalpha()
    if is_unique and not is_an_article and rng.random() < 0.5:
        return Word("name", name[0].lower(), style="initial")
    return Word("name", rng.choice([name, name.lower()]), style="whole name")


class _Wording:
    """One turn in a style that is picked at random."""

    def __init__(self, rng, turn, seat):
        self.rng, self.turn, self.seat, self.typed = rng, turn, seat, []

    def steps(self):
        turn = self.turn
        styles = [self.five_dice, self.keeps, self.keeps, self.plus, self.one_line, self.spoken]
        may_be_a_joker = len(set(turn.throws[-1])) == 1 and "yacht" in self.seat.filled
        if not may_be_a_joker:
            styles += [self.points, self.count] if turn.box in UPPER else [self.points]
        self.rng.choice(styles)()
        return self.typed

    def five_dice(self):
        self.call()
        for throw in self.turn.throws:
            self.throw("five dice", [self.dice(self.mixed(throw))], throw)
        self.score("five dice")

    def spoken(self):
        self.call()
        for throw in self.turn.throws:
            self.throw("spoken", [self.verb("throw"), Word("dice", throw, in_words)], throw)
        self.score("spoken")

    def plus(self):
        self.call()
        first, *others = self.turn.throws
        self.throw("plus", [self.dice(first)], first)
        for kept, throw in zip(self.turn.keeps, others, strict=True):
            self.throw("plus", [Word("plus", f"{kept}+{throw[len(kept) :]}")], throw)
        self.score("plus")

    def keeps(self):
        self.call()
        held = ""
        for throw, kept in zip(self.turn.throws, (*self.turn.keeps, None), strict=True):
            new = throw if self.rng.random() < 0.15 else throw[len(held) :]
            if kept is None and len(new) > 2 and self.rng.random() < 0.3:
                self.finish("keeps", self.dice(new), self.box())
                return
            if kept and self.rng.random() < 0.25:
                self.throw("keeps", [self.dice(new), *self.keep(kept, throw)], throw, kept)
            else:
                self.throw("keeps", [*self.maybe("throw"), self.dice(new)], throw)
                if kept is not None:
                    self.add("keeps", self.keep(kept, throw), kept=kept)
            held = kept
        self.score("keeps")

    def one_line(self):
        if is_starred := self.turn.called and self.rng.random() < 0.6:
            box = self.box("{}*".format)
        else:
            self.call()
            box = self.box()
        words = [self.dice(self.mixed(self.turn.throws[-1])), box]
        style = "star" if is_starred else "one line"
        self.finish(style, *(words if self.rng.random() < 0.8 else words[::-1]))

    def points(self):
        turn, points = self.turn, Word("number", str(self.turn.points))
        if not turn.points and self.rng.random() < 0.7:
            self.call()
            self.finish("scratch", self.verb("scratch"), self.box())
        elif turn.called:
            doubled = Word("number", f"{turn.on_the_card}*")
            forms = [(self.box("{}*".format), points), (self.box(), doubled)]
            self.finish("points", *self.rng.choice(forms))
        else:
            link = Word("link", self.rng.choice(["in", "points"]))
            forms = [(self.box(), points), (points, link, self.box())]
            if turn.points > 5:
                forms.append((points, self.box()))
            self.finish("points", *self.rng.choice(forms))

    def count(self):
        self.call()
        face = UPPER.index(self.turn.box) + 1
        count = self.turn.points // face
        forms = [(Word("number", NUMBERS[count] if count else "no"), Word("box", PLURALS[face]))]
        if count:
            forms.append((Word("number", f"{count}x{face}"),))
        if count % face:
            forms.append((Word("number", str(count)), Word("box", f"{face}s")))
        self.finish("count", *self.rng.choice(forms))

    def call(self):
        if self.turn.called:
            verb = Word("verb", self.rng.choice(["call", "calls"]))
            forms = [[verb, self.box()], [self.box(), Word("verb", "called")]]
            self.add(
                "call", self.rng.choice([*forms, [self.box("{}*".format)]]), call=self.turn.box
            )

    def score(self, style):
        if self.turn.called and self.rng.random() < 0.5:
            self.finish(style, Word("verb", self.rng.choice(["score", "done"])))
        else:
            self.finish(style, *self.maybe("score"), self.box())

    def keep(self, kept, throw):
        is_a_face = len(set(kept)) == 1 and throw.count(kept[0]) == len(kept)
        if is_a_face and self.rng.random() < 0.3:
            return [self.verb("keep"), Word("link", "the"), Word("box", PLURALS[int(kept[0])])]
        return [self.verb("keep"), Word("dice", kept) if kept else Word("link", "none")]

    def throw(self, style, words, dice, kept=None):
        self.add(style, words, throws=(*self.seat.throws, dice), kept=kept)

    def finish(self, style, *words):
        self.seat = Seat({**self.seat.filled, self.turn.box: self.turn.points})
        self.add(style, list(words))

    def add(self, style, words, **changes):
        self.seat = self.seat._replace(**changes)
        self.typed.append(Step(words, style, self.seat))

    def dice(self, dice):
        return Word("dice", dice, self.rng.choice(["", "", "", "", " ", " ", ",", "-"]).join)

    def mixed(self, dice):
        return "".join(self.rng.sample(dice, 5))

    def box(self, write=str):
        forms, style = self.rng.choice([(BOX_NAMES, "box name"), (SHORT_FORMS, "short form")])
        return Word("box", self.rng.choice(forms[self.turn.box]), write, style)

    def verb(self, meaning):
        return Word("verb", self.rng.choice(VERBS[meaning]))

    def maybe(self, meaning):
        return [self.verb(meaning)] if self.rng.random() < 0.15 else []
