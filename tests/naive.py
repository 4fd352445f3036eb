"""A scorer that shares nothing with the engine: string patterns, straight from the rule book."""

import re

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
STRAIGHTS = ["little_straight", "big_straight"]
KINDS = ["three_of_a_kind", "four_of_a_kind"]
BOXES = [*UPPER, "full_house", "four_of_a_kind", *STRAIGHTS, "choice", "yacht"]
CALLS = {
    "boxes": BOXES,
    "calls": True,
    "three_of_a_kind": "all",
    "four_of_a_kind": "matching",
    "full_house": "all",
    "yacht_is_full_house": False,
    "straights": "fixed",
    "little_straight": 30,
    "big_straight": 30,
    "yacht": 50,
    "upper_bonus": 0,
    "upper_bonus_at": 63,
    "extra_yacht": 0,
    "joker": "none",
}
CLASSIC = {**CALLS, "calls": False, "four_of_a_kind": "all"}
YACHT_DICE = {**CLASSIC, "straights": "runs", "little_straight": 15, "upper_bonus": 35}
YAHTZEE = {
    **CLASSIC,
    "boxes": [*UPPER, *KINDS, "full_house", *STRAIGHTS, "yacht", "choice"],
    **{"full_house": 25, "straights": "runs", "big_straight": 40, "upper_bonus": 35},
    **{"extra_yacht": 100, "joker": "forced"},
}
YATZY = {
    **CLASSIC,
    "boxes": [*UPPER, "one_pair", "two_pairs", *KINDS, *STRAIGHTS, "full_house", "choice", "yacht"],
    **{"three_of_a_kind": "matching", "four_of_a_kind": "matching"},
    **{"little_straight": 15, "big_straight": 20, "upper_bonus": 50},
}
SETS = {
    "calls": CALLS,
    "classic": CLASSIC,
    "yacht-dice": YACHT_DICE,
    "yahtzee": YAHTZEE,
    "yatzy": YATZY,
}


def naive_score(dice, box, rules):
    text = "".join(sorted(str(die) for die in dice))
    faces = "".join(sorted(set(text)))
    if box in UPPER:
        return sum(die for die in dice if die == UPPER.index(box) + 1)
    if box == "choice":
        return sum(dice)
    if box == "yacht":
        return rules["yacht"] if re.fullmatch(r"(.)\1{4}", text) else 0
    if box == "one_pair":
        pair = re.fullmatch(r".*(.)\1.*", text)
        return 2 * int(pair[1]) if pair else 0
    if box == "two_pairs":
        pairs = re.search(r"(.)\1.*(?!\1)(.)\2", text)
        return 2 * (int(pairs[1]) + int(pairs[2])) if pairs else 0
    if box == "full_house":
        shaped = re.fullmatch(r"(.)\1\1(.)\2|(.)\3(.)\4\4", text)
        fits = shaped and (len(faces) == 2 or rules["yacht_is_full_house"])
        return {"all": sum(dice)}.get(rules[box], rules[box]) if fits else 0
    if box in KINDS:
        alike = re.search(r"(.)\1\1" if box == "three_of_a_kind" else r"(.)\1\1\1", text)
        if not alike:
            return 0
        return {"all": sum(dice), "matching": sum(map(int, alike[0]))}.get(rules[box], rules[box])
    pattern = {
        ("little_straight", "fixed"): "12345",
        ("big_straight", "fixed"): "23456",
        ("little_straight", "runs"): "1234|2345|3456",
        ("big_straight", "runs"): "12345|23456",
    }[box, rules["straights"]]
    return rules[box] if re.search(pattern, faces) else 0


def naive_turn(dice, box, filled, rules, called=False):
    """The undoubled points and the Yacht bonus, or None if the dice may not go in that open box.

    `filled` has the points in each box filled so far.
    """
    points = naive_score(dice, box, rules)
    if len(set(dice)) > 1 or "yacht" not in filled:
        return points, 0
    own = UPPER[dice[0] - 1]
    lower_is_full = all(each in filled for each in rules["boxes"][6:])
    if rules["joker"] == "forced" and not called:
        if own not in filled and box != own:
            return None
        if own in filled and box in UPPER and not lower_is_full:
            return None
    if rules["joker"] != "none" and own in filled and box in ("full_house", *STRAIGHTS):
        points = sum(dice) if rules[box] == "all" else rules[box]
    return points, rules["extra_yacht"] if filled["yacht"] else 0


def naive_total(boxes, rules, said_five_alike=()):
    """The total and the Yacht bonus of a JSON card, whose boxes are in the order filled."""
    filled, doubling, extras = {}, 0, 0
    for box, turn in boxes.items():
        if turn["dice"]:
            outcome = naive_turn(turn["dice"], box, filled, rules, turn["called"])
            assert outcome, f"{turn['dice']} may not go in {box} after {filled}"
            points, extra = outcome
        else:
            points = turn["points"] / (2 if turn["called"] else 1)
            extra = rules["extra_yacht"] if box in said_five_alike and filled.get("yacht") else 0
        filled[box] = points
        doubling += points * turn["called"]
        extras += extra
    earned = sum(filled.get(box, 0) for box in UPPER) >= rules["upper_bonus_at"]
    return sum(filled.values()) + doubling + extras + rules["upper_bonus"] * earned, extras
