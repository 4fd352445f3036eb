"""A tally in words: who comes first, how it is ranked, and what it leaves out."""

from collections.abc import Sequence

from scorekeeper.languages.sentences import Figure, Sentence
from scorekeeper.phrases import as_one_argument, first_of
from scorekeeper.records.ranking import By, points_in_figures
from scorekeeper.records.tally import GameResult, Tally

_MOST_LISTED = 8


def first_place_in(tally: Tally) -> Sentence:
    """Who comes first, for any language. The tally must have a game."""
    if not tally.winners:
        return Sentence("nobody_placed", {})
    first, names, by = tally.winners[0], [each.name for each in tally.winners], tally.ranking.by
    values = {
        "names": names,
        "total": first.total,
        "average": first.average,
        "points": Figure(points_in_figures(first.points)),
    }
    if len(tally.placings) == 1:
        return Sentence("alone", {**values, "count": first.games})
    count = {By.WINS: first.wins, By.POINTS: first.points}.get(by, first.total)
    how = "level" if len(names) > 1 else "first"
    return Sentence(f"{how}_by_{by}", {**values, "count": count})


def outcome_of(tally: Tally) -> str:
    key, values = first_place_in(tally)
    if "names" in values:
        values["names"] = first_of(values["names"], _MOST_LISTED)
    return Sentence(key, values).in_english()


def how_ranked(tally: Tally) -> list[Sentence]:
    by, scale, best, min_games = tally.ranking
    if scale:
        figures = Figure("–".join(map(points_in_figures, scale)))
        sentences = [Sentence("ranking_scale", {"scale": figures})]
    else:
        sentences = [Sentence(f"ranking_{by}", {})]
    if best:
        sentences.append(Sentence("ranking_best", {"count": best}))
    if min_games > 1:
        sentences.append(Sentence("ranking_least", {"count": min_games}))
    return sentences


def remarks_on(tally: Tally) -> list[str]:
    """What makes its figures less than the whole story."""
    remarks = []
    if len(rules := tally.rules) > 1:
        remarks.append(
            f"These games were played under different rules ({first_of(rules, _MOST_LISTED)}), "
            "so their totals are not like for like."
        )
    remarks += _on_leavers(tally.games_left)
    if ended := tally.ended_early:
        values = {"count": len(ended), "numbers": [_numbers(ended)]}
        remarks.append(Sentence("ended_games", values).in_english())
    if solo := [game for game in tally.not_counted if game.is_solo]:
        remarks.append(f"{_games_are(solo)} solo, and not counted beside the shared games.")
    if playing := [game for game in tally.not_counted if not (game.scores or game.owing_a_die)]:
        remarks.append(f"{_games_are(playing)} unfinished, and not counted.")
    tied = [game for game in tally.not_counted if game.owing_a_die]
    remarks += [about_a_tie(game.number, game.owing_a_die) for game in tied[:_MOST_LISTED]]
    if more := tied[_MOST_LISTED:]:
        remarks.append(f"{_games_are(more)} tied too, and not counted yet.")
    return remarks


def about_a_tie(number: int, owing_a_die: Sequence[str]) -> str:
    dice = " ".join(f"{as_one_argument(name)} DIE" for name in owing_a_die)
    return (
        f"Game {number} is tied for first, and counts once its tie-break is entered: "
        f"resume {number}, then tiebreak {dice}."
    )


def _on_leavers(games_left: dict[str, list[GameResult]]) -> list[str]:
    """A sentence for each of the first few, and one for the rest."""
    names = list(games_left)
    remarks = []
    for name in names[:_MOST_LISTED]:
        theirs = games_left[name]
        which = "game" if len(theirs) == 1 else "games"
        remarks.append(f"{name} left {which} {_numbers(theirs)}, and has no score there.")
    if others := names[_MOST_LISTED:]:
        remarks.append(f"{first_of(others, _MOST_LISTED)} left a game too.")
    return remarks


def _games_are(games: list[GameResult]) -> str:
    return f"Game {_numbers(games)} is" if len(games) == 1 else f"Games {_numbers(games)} are"


def _numbers(games: list[GameResult]) -> str:
    return first_of([str(number) for number in sorted(game.number for game in games)], _MOST_LISTED)
