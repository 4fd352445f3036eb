"""The end of a game: the winner first, then the places, the tie-break and the story."""

from rich.text import Text

from scorekeeper.engine.game import Game, total
from scorekeeper.engine.standings import status, winners
from scorekeeper.records.personal_bests import PersonalBest
from scorekeeper.terminal import grid
from scorekeeper.terminal.card import title
from scorekeeper.terminal.layout import Room
from scorekeeper.terminal.lettering import large
from scorekeeper.terminal.palette import GOLD
from scorekeeper.terminal.solo import solo_lines
from scorekeeper.terminal.standings import standings_table, whats_next
from scorekeeper.terminal.story import story
from scorekeeper.terminal.text import Lines, Ornament, stacked
from scorekeeper.terminal.tie_break import roll_in_dice, roll_in_words

_PRINTED_LETTER_ROWS = 4
_PRINTED_DICE_ROWS = 5


def finish_lines(
    game: Game, number: int | None, width: int, personal_best: PersonalBest | None = None
) -> Lines:
    """It has no frame, so that it can be pasted into a chat."""
    winner = winner_in_large(game, personal_best, Room(width, _PRINTED_LETTER_ROWS))
    indent = min((len(line) - len(line.plain.lstrip()) for line in winner), default=0)
    places = (
        solo_lines(game, personal_best)
        if game.has_one_player
        else grid.draw(standings_table(game), width)
    )
    roll = roll_in_words(game)
    return stacked(
        [
            [*_ornaments(winner, indent), whats_next(game), title(game, number)],
            places,
            [*roll, *_ornaments(_printed_roll(game, width))],
            [Text(line) for line in story(game)],
        ]
    )


def winner_in_large(game: Game, personal_best: PersonalBest | None, room: Room) -> Lines:
    """A name that cannot be drawn gives way to a word that can."""
    for words in _headlines(game, personal_best):
        if lines := large(words, GOLD, room):
            return lines
    return []


def _headlines(game: Game, personal_best: PersonalBest | None) -> list[str]:
    if status(game) == "tiebreak":
        return ["Tie-break"]
    first, *others = [game.players[seat] for seat in winners(game)]
    points = total(first, game.rules)
    if personal_best and personal_best.games and points > personal_best.best:
        return [f"New best: {points}", "New best!"]
    if len(game.seated) == 1:
        return [f"{first.name}: {points}", str(points)]
    if others:
        return [f"{' + '.join(each.name for each in [first, *others])} win", "Shared win"]
    return [f"{first.name} wins", first.name, "Winner"]


def _printed_roll(game: Game, width: int) -> Lines:
    """A scrollback has any height, but a long roll should not bury the result."""
    in_one_row = roll_in_dice(game, Room(width, _PRINTED_DICE_ROWS))
    return in_one_row or roll_in_dice(game, Room(width, 4 * _PRINTED_DICE_ROWS))


def _ornaments(lines: Lines, indent: int = 0) -> Lines:
    return [Ornament(line[indent:].plain, spans=line[indent:].spans) for line in lines]
