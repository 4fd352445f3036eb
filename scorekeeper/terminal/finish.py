"""The end of a game: the winner first, then the places, the tie-break roll and the story."""

from collections.abc import Sequence

from rich.text import Text

from scorekeeper.engine.game import Game, Player, Turn, total
from scorekeeper.engine.standings import standings, status, winners
from scorekeeper.languages.sentences import Sentence
from scorekeeper.phrases import counted, visible
from scorekeeper.records.book import Broken
from scorekeeper.records.book_words import BookWords
from scorekeeper.records.history import PersonalBest
from scorekeeper.terminal.card_cells import title
from scorekeeper.terminal.entries import points_in_words
from scorekeeper.terminal.standings import solo_lines, standings_table, whats_next
from scorekeeper.terminal.widgets import grid, pictures
from scorekeeper.terminal.widgets.names import some_of, told_apart
from scorekeeper.terminal.widgets.palette import GOLD, QUIET, bold
from scorekeeper.terminal.widgets.pictures import first_in_large
from scorekeeper.terminal.widgets.text import (
    Lines,
    Ornament,
    Room,
    beside,
    in_the_middle,
    packed,
    stacked,
)

_Throw = list[tuple[str, int]]
"""One throw of a tie-break: each player's name and die."""

_PRINTED_LETTER_ROWS = 4
_BETWEEN_THROWS = 5
_LABEL_ROWS = 2


def finish_lines(
    game: Game,
    number: int | None,
    width: int,
    personal_best: PersonalBest | None = None,
    broken: Sequence[Broken] = (),
) -> Lines:
    """Draw the finish for printing. It has no frame, so that it can be pasted into a chat."""
    winner = winner_in_large(game, personal_best, Room(width, _PRINTED_LETTER_ROWS))
    indent = min((len(line) - len(line.plain.lstrip()) for line in winner), default=0)
    result = [*_ornaments(winner, indent), whats_next(game), title(game, number)]
    if game.has_one_player:
        places = solo_lines(game, personal_best)
    else:
        places = grid.draw(standings_table(game), width)
    remarks = [*map(Text, story(game)), *broken_lines(broken)]
    return stacked([result, places, roll_in_words(game), remarks])


def broken_lines(broken: Sequence[Broken]) -> Lines:
    return [Text(visible(BookWords().news_of(record)), bold(GOLD)) for record in broken]


def winner_in_large(game: Game, personal_best: PersonalBest | None, room: Room) -> Lines:
    """Draw the result in large letters. A name that cannot be drawn gives way to a word."""
    return first_in_large(_headlines(game, personal_best), GOLD, room)


def roll_in_words(game: Game) -> Lines:
    """Tell the tie-break roll in one line, if there was one."""
    throws = [", ".join(f"{name} {die}" for name, die in throw) for throw in _throws(game)]
    return [Text(f"Tie-break roll: {'; then '.join(throws)}.")] if throws else []


def roll_in_dice(game: Game, room: Room) -> Lines:
    """Draw the tie-break roll in the largest dice with which all of it fits, if any do."""
    throws = _throws(game)
    for size in (pictures.LARGE, pictures.OUTLINED, pictures.SMALL):
        widths = [len(throw) * (size.width + 1) for throw in throws]
        rows = packed(widths, _BETWEEN_THROWS, room.width)
        height = len(rows) * (size.height + _LABEL_ROWS)
        if max(widths, default=0) <= room.width and height <= room.height:
            lines: Lines = []
            for row in rows:
                columns = [(_throw(at + 1, throws[at], size), widths[at]) for at in row]
                lines += beside(columns, _BETWEEN_THROWS)
            return lines
    return []


def story(game: Game) -> list[str]:
    """Tell the best turn, and then the decisive call or else the winner's comeback."""
    if game.is_result:
        return [Sentence("totals_only", {}).in_english()]
    players = [row.player for row in standings(game) if row.place]
    if len(players) == 1:
        turning_point = _calls(players[0])
    elif len(winners(game)) == 1:
        winner, *others = players
        turning_point = _decisive_call(winner, others, game)
        if game.has_known_order:
            turning_point = turning_point or _comeback(winner, others, game)
    else:
        turning_point = ""
    return [line for line in (_best_turn(players), turning_point) if line]


def _ornaments(lines: Lines, indent: int) -> Lines:
    return [Ornament(line[indent:].plain, spans=line[indent:].spans) for line in lines]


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


def _throws(game: Game) -> list[_Throw]:
    players = [row.player for row in standings(game)]
    return [
        [(p.name, p.tie_break_dice[index]) for p in players if index < len(p.tie_break_dice)]
        for index in range(max(len(player.tie_break_dice) for player in players))
    ]


def _throw(number: int, throw: _Throw, size: pictures.DieSize) -> Lines:
    highest = max(die for _, die in throw)
    names, columns = [name for name, _ in throw], []
    for name, die in throw:
        label = in_the_middle(told_apart(name, names, size.width), size.width)
        colour = GOLD if die == highest else QUIET
        lines = [
            *pictures.die(die, colour, size),
            Text(label, bold(GOLD) if die == highest else ""),
        ]
        columns.append((lines, size.width))
    caption = in_the_middle(f"Throw {number}", len(throw) * (size.width + 1) - 1)
    return [Text(caption, QUIET), *beside(columns)]


def _best_turn(players: list[Player]) -> str:
    most = max(turn.earned for player in players for turn in player.turns)
    if not most:
        return ""
    sharing = [each for each in players if any(turn.earned == most for turn in each.turns)]
    if len(sharing) > 1:
        return f"Best turn: {counted(most, 'point')}, by {some_of([p.name for p in sharing], 48)}."
    (player,) = sharing
    number, turn = next(each for each in enumerate(player.turns, 1) if each[1].earned == most)
    return f"Best turn: {player.name}, with {points_in_words(turn)}{_when(turn, number)}."


def _when(turn: Turn, number: int) -> str:
    return "" if turn.is_copied else f" in round {number}"


def _decisive_call(winner: Player, others: list[Player], game: Game) -> str:
    """Tell of a call without whose doubling the winner would have finished behind, if any."""
    margin = total(winner, game.rules) - max(total(other, game.rules) for other in others)
    number, turn = max(
        enumerate(winner.turns, 1), key=lambda each: each[1].points - each[1].undoubled
    )
    added = turn.points - turn.undoubled
    if added <= margin:
        return ""
    result = f"in a game won by {margin}" if margin else "and forced the tie-break"
    call = f"{winner.name}'s {turn.box.name}{_when(turn, number)}"
    return f"Decisive call: {call} added {added}, {result}."


def _comeback(winner: Player, others: list[Player], game: Game) -> str:
    def behind(rounds: int) -> int:
        best = max(total(other.after_turns(rounds), game.rules) for other in others)
        return best - total(winner.after_turns(rounds), game.rules)

    gaps = {rounds: behind(rounds) for rounds in range(1, game.last_round + 1)}
    worst = max(gaps, key=lambda rounds: (gaps[rounds], rounds))
    if gaps[worst] > 0:
        return f"Comeback: {winner.name} was {gaps[worst]} behind after round {worst}."
    return f"{winner.name} was never behind at the end of a round."


def _calls(player: Player) -> str:
    calls = [turn for turn in player.turns if turn.called]
    if not calls:
        return ""
    hit = sum(turn.points > 0 for turn in calls)
    added = sum(turn.points - turn.undoubled for turn in calls)
    return f"{hit} of {counted(len(calls), 'call')} hit, adding {counted(added, 'point')}."
