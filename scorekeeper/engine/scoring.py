"""What five dice pay in each box."""

from collections.abc import Iterable

from scorekeeper.engine.categories import UPPER, Category
from scorekeeper.engine.dice import FACES, HAND, Dice
from scorekeeper.engine.rules import Rules

CALL_FACTOR = 2


def is_yacht(dice: Dice) -> bool:
    return len(set(dice)) == 1


def is_full_house(dice: Dice, rules: Rules) -> bool:
    counts = sorted(map(dice.count, set(dice)))
    return counts == [2, 3] or (rules.yacht_is_full_house and is_yacht(dice))


def has_run(dice: Dice, length: int) -> bool:
    return any(all(low + step in dice for step in range(length)) for low in set(dice))


def is_little_straight(dice: Dice, rules: Rules) -> bool:
    return has_run(dice, 4) if rules.straights == "runs" else dice == (1, 2, 3, 4, 5)


def is_big_straight(dice: Dice, rules: Rules) -> bool:
    return has_run(dice, 5) if rules.straights == "runs" else dice == (2, 3, 4, 5, 6)


def four_of_a_kind(dice: Dice, rules: Rules) -> int:
    middle = dice[2]  # in rising order, any four alike include the middle die
    if dice.count(middle) < 4:
        return 0
    return sum(dice) if rules.four_of_a_kind == "all" else 4 * middle


def plain_points(dice: Dice, category: Category, rules: Rules) -> int:
    if category in UPPER:
        return UPPER[category] * dice.count(UPPER[category])
    match category:
        case Category.FULL_HOUSE:
            return sum(dice) if is_full_house(dice, rules) else 0
        case Category.FOUR_OF_A_KIND:
            return four_of_a_kind(dice, rules)
        case Category.LITTLE_STRAIGHT:
            return rules.little_straight if is_little_straight(dice, rules) else 0
        case Category.BIG_STRAIGHT:
            return rules.big_straight if is_big_straight(dice, rules) else 0
        case Category.YACHT:
            return rules.yacht if is_yacht(dice) else 0
        case _:
            return sum(dice)


def points(dice: Dice, category: Category, rules: Rules, called: bool = False) -> int:
    return plain_points(dice, category, rules) * (CALL_FACTOR if called else 1)


_BEST_HANDS = (*((face,) * HAND for face in FACES), (5, 5, 6, 6, 6), FACES[:-1], FACES[1:])


def most_points(category: Category, rules: Rules) -> int:
    return max(plain_points(dice, category, rules) for dice in _BEST_HANDS)


def best_paying(dice: Dice, boxes: Iterable[Category], rules: Rules) -> Category:
    """The box that pays most; then the one with the lowest maximum; then the first given."""
    return min(boxes, key=lambda box: (-plain_points(dice, box, rules), most_points(box, rules)))
