"""The JSON shapes that scripts read. That of the standings is the engine's summary."""

from scorekeeper.coach.answers import Chance, Chances, Habit, Hint, Move, Odds, Review
from scorekeeper.records.book import Book, Feat, Kind
from scorekeeper.records.history import Outline
from scorekeeper.records.ranking import By
from scorekeeper.records.stats import Record
from scorekeeper.records.tally import Placing, Score, Tally

Shape = dict[str, object]


def game_shape(game: Outline) -> Shape:
    return {
        "game": game.number,
        "date": game.date.isoformat(),
        "event": game.occasion,
        "rules": game.rules_label,
        "status": game.status,
        "players": game.names,
        "winners": game.winners,
        "totals": [game.totals[name] for name in game.names],
        "totals_only": game.is_result,
        "ended_after": game.ended_after,
    }


def record_shape(record: Record, detailed: bool) -> Shape:
    shape: Shape = {
        "name": record.name,
        "rules": record.label,
        "games": record.games,
        "wins": record.wins,
        "win_rate": record.win_rate,
        "average": record.average,
        "best": record.best,
    }
    if detailed:
        shape |= {
            "box_averages": {box.key: average for box, average in record.box_averages.items()},
            "yachts": record.yachts,
            "yacht_bonus": record.yacht_bonus,
            "calls": record.calls,
            "calls_hit": record.calls_hit,
            "call_points": record.call_points,
            "form": record.form,
            "head_to_head": [vars(rivalry) for rivalry in record.rivals.values()],
        }
    return shape


def tally_shape(tally: Tally) -> Shape:
    scores = tally.scores_of(tally.placings)
    return {
        "games": [game.number for game in tally.games],
        "by": tally.ranking.by.value,
        "winners": [each.name for each in tally.winners],
        "players": [_placing_shape(each, scores[each.name], tally) for each in tally.placings],
    }


def _placing_shape(player: Placing, scores: list[Score | None], tally: Tally) -> Shape:
    shape: Shape = {
        "name": player.name,
        "place": player.place,
        "games": player.games,
        "wins": player.wins,
        "total": player.total,
        "best": player.best,
        "average": player.average,
        "scores": [score.total if score else None for score in scores],
    }
    if tally.ranking.by is By.POINTS:
        shape["points"] = player.points
    if tally.ranking.best:
        shape |= {"played": player.played, "dropped": sorted(player.dropped)}
    return shape


_RECORD_KEYS = {
    Kind.YACHTS: ("most_yachts", "yachts"),
    Kind.YACHTS_IN_A_GAME: ("most_yachts_in_a_game", "yachts"),
    Kind.RUN: ("longest_run", "wins"),
    Kind.WIDEST: ("widest_win", "margin"),
    Kind.CLOSEST: ("closest_win", "margin"),
    Kind.TURN: ("best_turn", "points"),
}
"""The key of each record, and of its figure."""


def book_shape(book: Book) -> Shape:
    shape: Shape = {
        "rules": book.label,
        "games": book.games,
        "best_totals": [_feat_shape(feat, "total") for feat in book.best_totals],
    }
    for kind, (key, figure_key) in _RECORD_KEYS.items():
        shape[key] = [_feat_shape(feat, figure_key) for feat in book.holders.get(kind, [])]
    return shape


def _feat_shape(feat: Feat, figure_key: str) -> Shape:
    box = {"category": feat.box} if feat.box else {}
    when = {"date": feat.day.isoformat(), "game": feat.number}
    return {"name": feat.name, figure_key: feat.figure, **box, **when}


def _rounded(value: float) -> float:
    return round(value, 6) + 0.0  # adding zero turns -0.0 into 0.0


def odds_shape(odds: Odds) -> Shape:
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


def _move_shape(move: Move) -> Shape:
    box_key = move.box.key if move.box else None
    return {"action": move.action, "category": box_key, "keep": move.keep}


def _chance_shape(chance: Chance) -> float:
    """A chance to significant figures, so that a long shot is not rounded away."""
    return float(f"{chance.value:.13g}")


def hint_shape(hint: Hint) -> Shape:
    options, chances = hint.options, hint.chances
    best, shapes = max(options.values()), []
    for move in chances or options:
        value = options[move]
        shape = {**_move_shape(move), "expected": _rounded(value), "cost": _rounded(best - value)}
        if chances:
            shape["chance"] = _chance_shape(chances[move])
        shapes.append(shape)
    return {"player": hint.player.name, "options": shapes}


def chances_shape(chances: Chances) -> list[Shape]:
    margin = {"margin": _rounded(chances.margin)} if chances.margin else {}
    return [
        {
            "name": each.player.name,
            "total": each.total,
            "expected": _rounded(each.expected),
            "most": each.most,
            "chance": _chance_shape(each.win),
            "reach": _chance_shape(each.reach) if each.reach else None,
            "exact": not chances.margin,
            **margin,
        }
        for each in chances.players
    ]


def habit_shape(habit: Habit) -> Shape:
    earlier, later = map(_rounded, habit.halves) if habit.halves else (None, None)
    return {
        "name": habit.name,
        "rules": habit.rules_label,
        "games": len(habit.games),
        "cost": _rounded(habit.cost),
        "earlier": earlier,
        "later": later,
        "trend": habit.trend,
        "by_game": [
            {
                "game": game.number,
                "date": game.day.isoformat(),
                "cost": _rounded(game.cost),
                "judged": game.judged,
            }
            for game in habit.games
        ],
    }


def review_shape(review: Review) -> Shape:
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
                **_move_shape(choice.made),
                "best": _move_shape(choice.best),
                "cost": _rounded(choice.cost),
            }
            for choice in review.choices
        ],
        "unjudged": review.unjudged._asdict(),
    }
