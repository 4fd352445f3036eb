"""The dice that a player would keep or stop at. If they vanish, the turn may have ended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scorekeeper.engine.boxes import CHOICE, ONE_PAIR, UPPER_BOXES
from scorekeeper.engine.dice import HAND_SIZE, Hand, Throw
from scorekeeper.engine.game import Game, Player, pays_for
from scorekeeper.engine.rules import Rules

MADE_BY_MOST_DICE = {box.key for box in (*UPPER_BOXES, ONE_PAIR, CHOICE)}
_ONE_IN = 6


def is_a_straight(hand: Hand) -> bool:
    return len(set(hand)) == HAND_SIZE == max(hand) - min(hand) + 1


def has_four_alike(hand: Hand) -> bool:
    return max(Counter(hand).values()) > 3


def is_made(hand: Hand, player: Player, rules: Rules) -> bool:
    """Whether it is a straight, a full house or four alike, and pays as that in an open box."""
    face, count = Counter(hand).most_common(1)[0]
    paying = [box for box, points in pays_for(player, hand, rules).items() if points]
    if count > 3 and UPPER_BOXES[face - 1] in paying:
        return True
    has_the_shape = len(set(hand)) <= 2 or is_a_straight(hand)
    return has_the_shape and any(box.key not in MADE_BY_MOST_DICE for box in paying)


def loses_the_set(hand: Hand, following: Hand) -> bool:
    """Whether three or more dice were alike, and at most two of them are left."""
    face, count = Counter(hand).most_common(1)[0]
    return count > 2 and following.count(face) <= 2


def follows_from(hand: Hand, following: Hand) -> bool:
    """Whether the second hand has four dice of the first, or all of its most alike."""
    shared, most = Counter(hand) & Counter(following), max(Counter(hand).values())
    return shared.total() >= 4 or (most > 1 and most in shared.values())


def adds_to_the_set(hand: Hand, following: Hand) -> bool:
    """Whether two or more dice were alike, and there are now more of them."""
    return any(1 < hand.count(face) < following.count(face) for face in set(hand))


def made_hands_given_up(throws: Sequence[Throw], player: Player, rules: Rules) -> Iterator[Hand]:
    """Each made hand whose next throw has no keep on record, and has lost its set or its run."""
    for throw, following in pairwise(throws):
        hand = throw.dice
        breaks_a_straight = is_a_straight(hand) and not is_a_straight(following.dice)
        is_lost = breaks_a_straight or loses_the_set(hand, following.dice)
        if is_lost and following.kept is None and is_made(hand, player, rules):
            yield hand


def are_sets_often_given_up(game: Game) -> bool:
    """Whether this game's uncalled turns have thrown away three alike one time in six or more."""
    losses = [
        loses_the_set(throw.dice, following.dice)
        for player in game.players
        for turn in player.turns
        for throw, following in pairwise(turn.throws)
        if not turn.called and max(Counter(throw.dice).values()) > 2
    ]
    return any(losses) and losses.count(True) * _ONE_IN >= len(losses)
