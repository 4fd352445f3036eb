"""Games as a workbook to read: the standings, and then each card. Import reads the cards back."""

import io
from collections.abc import Callable, Iterable
from zipfile import ZipFile

from scorekeeper.engine.boxes import UPPER_BOXES, Box
from scorekeeper.engine.game import Player, bonus, total, yacht_bonus
from scorekeeper.engine.standings import standings, status, winners
from scorekeeper.files.spreadsheets import grids
from scorekeeper.files.spreadsheets.archives import require_a_workbook
from scorekeeper.files.spreadsheets.labels import PLACE_SO_FAR
from scorekeeper.files.spreadsheets.styled_rows import Styled, Worksheet, new_workbook
from scorekeeper.files.spreadsheets.tie_breaks import tie_break_of
from scorekeeper.records.tally import Tally, outcome_of, remarks_on
from scorekeeper.store.documents import Saved

_MOST_PLAYER_COLUMNS = 100
_NARROWEST, _WIDEST = 11, 24


def write_xlsx(tally: Tally, games: Iterable[Saved]) -> bytes:
    """The tally is of the same games."""
    workbook = new_workbook()
    longest = max((len(each.name) for each in tally.placings), default=0)
    name_width = min(max(longest + 3, _NARROWEST), _WIDEST)
    if tally.games:
        _standings(Worksheet(workbook, "Standings", [8, name_width + 2, *[10] * 5]), tally)
    if len(tally.games) > 1:
        widths = [8, 12, 18, *[name_width] * _MOST_PLAYER_COLUMNS]
        _totals(Worksheet(workbook, "Games", widths), tally)
    cards = Worksheet(workbook, "Cards", [18, *[name_width] * _MOST_PLAYER_COLUMNS])
    for count, saved in enumerate(games):
        if count:
            cards.add()
            cards.break_page()
        _card(cards, saved)
    data = io.BytesIO()
    workbook.save(data)
    # Only now, since openpyxl complains of a workbook that is left half written.
    require_a_workbook(ZipFile(data), "The workbook")
    if cards.rows + len(tally.games) + len(tally.placings) > grids.MOST_ROWS:
        raise grids.over_the_limit("The workbook", f"{grids.MOST_ROWS:,} rows")
    return data.getvalue()


def _standings(sheet: Worksheet, tally: Tally) -> None:
    sheet.add(Styled(tally.title, "title line"))
    for sentence in [outcome_of(tally), *remarks_on(tally)]:
        sheet.add(Styled(sentence, "remark"))
    sheet.add()
    figures = (Styled(head, "heading") for head in ("Games", "Wins", "Total", "Average", "Best"))
    sheet.add(Styled("Place", "heading"), Styled("Player", "left heading"), *figures)
    for each in tally.placings:
        bold = "bold " if each.place == 1 else ""
        sheet.add(
            Styled(each.place, f"{bold}figure"),
            Styled(each.name, f"{bold}words"),
            *(Styled(figure, f"{bold}figure") for figure in (each.games, each.wins, each.total)),
            Styled(each.average, f"{bold}mean"),
            Styled(each.best, f"{bold}figure"),
        )


def _totals(sheet: Worksheet, tally: Tally) -> None:
    names = [each.name for each in tally.placings[:_MOST_PLAYER_COLUMNS]]
    heads = [Styled("Game", "heading"), *(Styled(it, "left heading") for it in ("Date", "Won by"))]
    sheet.add(*heads, *(Styled(name, "heading") for name in names))
    for game in tally.games:
        totals = {
            score.name: Styled(score.total, "bold figure" if score.is_win else "figure")
            for score in game.scores
        }
        won_by = ", ".join(score.name for score in game.scores if score.is_win)
        sheet.add(
            Styled(game.number),
            Styled(game.filing.date, "words"),
            Styled(won_by or None, "words"),
            *(totals.get(name, Styled(None)) for name in names),
        )
    if len(tally.placings) > len(names):
        remark = (
            f"These are the first {len(names)} of {len(tally.placings):,} players. "
            "Standings and Cards have them all."
        )
        sheet.add()
        sheet.add(Styled(remark, "remark"))


def _card(sheet: Worksheet, saved: Saved) -> None:
    game, rules = saved.game, saved.game.rules

    def row(label: str, cell: Callable[[Player], Styled], style: str = "words") -> None:
        sheet.add(Styled(label, style), *map(cell, game.players))

    _about(sheet, saved)
    row("Player", lambda player: Styled(player.name, "heading"), "left heading")
    for box in rules.card:
        sheet.add(Styled(box.name, "words"), *(_points(player, box) for player in game.players))
        if box is UPPER_BOXES[-1] and rules.upper_bonus:
            row("Upper bonus", lambda player: Styled(bonus(player, rules)))
    if rules.has_yacht_bonus:
        row(f"{rules.yacht_name} bonus", lambda player: Styled(yacht_bonus(player)))
    row("Total", lambda player: Styled(total(player, rules), "bold figure"), "bold words")
    if any(player.tie_break_dice for player in game.players):
        row("Tie-break", lambda player: Styled(tie_break_of(player, game) or None))
    places = {each.player.arrival: each.place or "left" for each in standings(game)}
    won = {game.players[seat].arrival for seat in winners(game)}
    row(
        "Place" if status(game) == "finished" else PLACE_SO_FAR,
        lambda it: Styled(places[it.arrival], "bold figure" if it.arrival in won else "figure"),
    )


def _about(sheet: Worksheet, saved: Saved) -> None:
    rules, filing = saved.game.rules, saved.filing
    sheet.add(Styled(f"Game {saved.number}", "title line"))
    for label, value in (
        ("Date", filing.date),
        ("Event", filing.occasion),
        ("Rules", rules.base),
        *(("House rule", change) for change in rules.assignments),
    ):
        if value:
            sheet.add(Styled(label, "remark"), Styled(value, "remark"))


def _points(player: Player, box: Box) -> Styled:
    turn = player.filled.get(box)
    if turn is None:
        return Styled(None)
    return Styled(turn.points, "called" if turn.called else "figure")
