"""A tally in plain words, for the terminal, the printed page and the workbook alike."""

from scorekeeper.phrases import counted, first_of
from scorekeeper.records.tally import By, Placing, Tally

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
    numbers = [str(number) for number in tally.unfinished]
    if len(numbers) == 1:
        remarks.append(f"Game {numbers[0]} is unfinished, and not counted.")
    elif numbers:
        remarks.append(f"Games {first_of(numbers, _MOST_LISTED)} are unfinished, and not counted.")
    return remarks
