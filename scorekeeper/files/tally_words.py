"""A tally in plain words, for the terminal, the printed page and the workbook alike."""

from collections import defaultdict
from collections.abc import Sequence

from scorekeeper.notation.words import as_one_argument
from scorekeeper.phrases import counted, first_of
from scorekeeper.records.tally import By, Placing, Result, Tally

_MOST_LISTED = 8
_RANKINGS = {
    By.WINS: "Places go by wins, and then by total.",
    By.TOTAL: "Places go by total.",
    By.AVERAGE: "Places go by average.",
}


def outcome_of(tally: Tally) -> str:
    """For one that has games."""
    first, *others = tally.winners
    figures = _figures(first, tally.by)
    if len(tally.placings) == 1:
        points = counted(first.total, "point")
        return f"{first.name} has {points} from {counted(first.games, 'game')}."
    if others:
        names = first_of([each.name for each in tally.winners], _MOST_LISTED)
        return f"{names} share first place, {figures} each."
    return f"{first.name} comes first, {figures}."


def _figures(player: Placing, by: By) -> str:
    match by:
        case By.WINS:
            return f"with {counted(player.wins, 'win')} and {counted(player.total, 'point')}"
        case By.TOTAL:
            return f"with {counted(player.total, 'point')}"
        case By.AVERAGE:
            return f"with an average of {player.average:.1f}"


def ranking_of(tally: Tally) -> str:
    return _RANKINGS[tally.by]


def remarks_on(tally: Tally) -> list[str]:
    """What makes its figures less than the whole story."""
    remarks = []
    if len(rules := tally.rules) > 1:
        remarks.append(
            f"These games were played under different rules ({first_of(rules, _MOST_LISTED)}), "
            "so their totals are not like for like."
        )
    remarks += _on_leavers([*tally.games, *(game for game in tally.not_counted if game.is_solo)])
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


def _on_leavers(games: list[Result]) -> list[str]:
    """A sentence for each of the first few, and one for the rest."""
    games_left: defaultdict[str, list[Result]] = defaultdict(list)
    for game in games:
        for name in game.leavers:
            games_left[name].append(game)
    names = list(games_left)
    remarks = []
    for name in names[:_MOST_LISTED]:
        theirs = games_left[name]
        which = "game" if len(theirs) == 1 else "games"
        remarks.append(f"{name} left {which} {_numbers(theirs)}, and has no score there.")
    if others := names[_MOST_LISTED:]:
        remarks.append(f"{first_of(others, _MOST_LISTED)} left a game too.")
    return remarks


def _games_are(games: list[Result]) -> str:
    return f"Game {_numbers(games)} is" if len(games) == 1 else f"Games {_numbers(games)} are"


def _numbers(games: list[Result]) -> str:
    return first_of([str(game.number) for game in games], _MOST_LISTED)
