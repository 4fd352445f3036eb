"""Made-up turns, and the ways that people say them. It shares no code with the product."""

from collections import Counter
from typing import NamedTuple

from tests.naive import UPPER

IN_WORDS = ["no", "one", "two", "three", "four", "five", "six"]


class Turn(NamedTuple):
    hands: list[list[int]]
    keeps: list[list[int]]
    """One between each two hands."""
    box: str
    called: bool = False

    def thrown(self, index):
        """The new dice of a later throw."""
        new = list(self.hands[index])
        for face in self.keeps[index - 1]:
            new.remove(face)
        return new


def random_throws(rng):
    """The hands and keeps of a turn. Alike dice are commoner than in life."""
    faces = rng.choice([range(1, 7), rng.sample(range(1, 7), 2), [rng.randint(1, 6)]])
    hands, keeps = [rng.choices(rng.choice([faces, range(1, 7)]), k=5)], []
    for _ in range(rng.randint(0, 2)):
        keeps.append(rng.sample(hands[-1], rng.randint(1, 4)))
        hands.append(keeps[-1] + rng.choices(faces, k=5 - len(keeps[-1])))
    return hands, keeps


def digits(dice, between=""):
    return between.join(map(str, dice))


def in_groups(dice):
    """Such as "three fours and a two"."""
    groups = [
        f"{IN_WORDS[dice.count(face)]} {UPPER[face - 1]}"
        if dice.count(face) > 1
        else f"a {IN_WORDS[face]}"
        for face in dict.fromkeys(dice)
    ]
    return " and ".join(groups)


def ways_to_say(dice):
    ways = [digits(dice), digits(dice, " "), digits(dice, ", ")]
    if len(set(dice)) > 1:  # one group alone is a count, which ends the turn
        ways += [in_groups(dice), (" " if dice[2:] else " and ").join(IN_WORDS[it] for it in dice)]
    return ways


def ways_to_throw(dice):
    leads = ("", "rolled ", "rolls ", "threw ", "got ", "throw ")
    return [lead + way for lead in leads for way in ways_to_say(dice)]


def ways_to_keep(kept, hand):
    ways = [digits(kept), digits(kept, " "), in_groups(kept)]
    if all(kept.count(face) == hand.count(face) for face in kept):
        ways.append(" and ".join(f"the {UPPER[face - 1]}" for face in set(kept)))
        ways.append(" ".join(f"{face}s" for face in set(kept)))
    others = list((Counter(hand) - Counter(kept)).elements())
    thrown_again = " and ".join(f"the {IN_WORDS[face]}" for face in others)
    return [
        *(f"{verb} {way}" for verb in ("keep", "keeps", "holds", "kept") for way in ways),
        *(f"throws {thrown_again} again", f"reroll the {digits(others, ' ')}"),
    ]


def ways_to_give_dice(dice, box):
    links = ("", "for ", "in ", "as a ")
    ways = [f"{way} {link}{box}" for way in ways_to_throw(dice) for link in links]
    return [*ways, f"{box} {digits(dice)}", f"takes {box} with {digits(dice)}"]


def ways_to_give_points(paid, box):
    ways = [f"{box} {paid}", f"{paid} points {box}", f"got {paid} points in {box}"]
    ways += [f"{paid} {link} {box}" for link in ("in", "for", "on")]
    if not paid:
        ways += [f"{verb} {box}" for verb in ("scratch", "cross out", "strikes", "takes a zero in")]
    return ways


def ways_to_count(count, face):
    plural = UPPER[face - 1]
    return [f"{IN_WORDS[count]} {plural}", f"got {IN_WORDS[count]} {face}s", f"{count}x{face}"]
