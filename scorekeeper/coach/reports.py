"""The coach's answers in the JSON shapes that scripts read."""

from scorekeeper.coach.advice import Move, Options
from scorekeeper.coach.odds import Odds
from scorekeeper.coach.review import Review

Report = dict[str, object]


def _rounded(value: float) -> float:
    return round(value, 6) + 0.0  # adding zero turns -0.0 into 0.0


def odds_report(odds: Odds) -> Report:
    return {
        "categories": {
            box.key: {
                "chance": str(found.chance),
                "expected": float(found.expected),
                "keep": found.keep,
                "keep_for_points": found.keep_for_points,
            }
            for box, found in odds.boxes.items()
        },
        "any": str(odds.any_chance) if odds.wanted else None,
        "any_keep": odds.any_keep if odds.wanted else None,
    }


def _move_report(move: Move) -> Report:
    box_key = move.box.key if move.box else None
    return {"action": move.action, "category": box_key, "keep": move.keep}


def hint_report(name: str, options: Options) -> Report:
    best = max(options.values())
    return {
        "player": name,
        "options": [
            {**_move_report(move), "expected": _rounded(value), "cost": _rounded(best - value)}
            for move, value in options.items()
        ],
    }


def review_report(review: Review) -> Report:
    start, cost, expected = map(_rounded, (review.start, review.cost, review.expected))
    return {
        "name": review.player.name,
        "start": start,
        "luck": _rounded(expected - start + cost),  # from the rounded figures, so that they add up
        "cost": cost,
        "total": review.total,
        "expected": expected,
        "choices": [
            {
                "round": choice.round,
                "dice": choice.dice,
                **_move_report(choice.made),
                "best": _move_report(choice.best),
                "cost": _rounded(choice.cost),
            }
            for choice in review.choices
        ],
        "unjudged": review.unjudged._asdict(),
    }
