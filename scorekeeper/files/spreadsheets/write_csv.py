"""Games as CSV, one row per turn, with their names kept as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import spelt
from scorekeeper.engine.standings import contenders, play_is_over
from scorekeeper.engine.tie_break import with_losers_marked
from scorekeeper.files.spreadsheets.cells import OUT_OF_THE_TIE_BREAK
from scorekeeper.files.spreadsheets.labels import CutShort
from scorekeeper.files.spreadsheets.sheets import SizeCounter
from scorekeeper.notation.filing import BEGUN
from scorekeeper.records.people import People
from scorekeeper.store.documents import Saved
from scorekeeper.store.fingerprints import write_earlier

COLUMNS = (
    *("game", "date", "round", "player", "category", "dice", "called", "points"),
    *("rules", "house_rules", "event", "seat", "left", "tiebreak"),
    *("cut_short", "counts_as", "mended_from", "begun", "exported_by"),
)
STATED_BONUS = "yacht_bonus"
"""The category of the part of a Yacht bonus that no dice in the file show."""

# What a spreadsheet converts depends on its language, so the words are those of several.
_FORMULA_OR_NUMBER = r"[=+\-@]|[\d.$][\d.:/ e%+-]*$"
_VALUE_WORDS = """
    true false wahr falsch vrai faux verdadero falso vero verdadeiro waar onwaar sant sann falskt
    usann sand falsk tosi epätosi prawda fałsz истина ложь
"""
_DATE_WORDS = """
    january february march april may june july august september october november december
    januar februar märz mrz mai juni juli oktober dezember
    janvier février mars avril juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro
    januari februari maart mrt mei maj augustus augusti
    monday tuesday wednesday thursday friday saturday sunday
"""
_UNITS_AFTER_A_DIGIT = r"(?<=\d)\s*(?:[ap]m?|[etzh]|st|nd|rd|th|de|[年月日時时分秒년월일])(?![a-z])"
_CURRENCIES = r"\b(?:kr|zł|chf|eur|usd|gbp|r\$)"


def write_csv(games: Iterable[Saved], people: People) -> str:
    """The CSV. Each row repeats what holds for its game and player, so that rows may be sorted."""
    text, size = io.StringIO(), SizeCounter("The CSV")
    text.write("\ufeff")  # without the mark, Excel takes UTF-8 for the local code page
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    size.add_row(len(COLUMNS))
    for saved in games:
        game, filing = saved.game, saved.filing
        about = [game.rules.base, _house_rules(game.rules), as_text(filing.occasion or "")]
        merged, mended_from = people.merged_among(game.names), write_earlier(saved.memory, game)
        ending = [mended_from, BEGUN[filing.after_midnight], "yacht"]
        of_each = [
            [seat + 1, spelt(it.left), dice, how_cut_short(game), as_text(merged.get(it.name, ""))]
            for seat, (it, dice) in enumerate(zip(game.players, tie_breaks(game), strict=True))
        ]
        names = [as_text(name) for name in game.names]
        for number, seat, turn in _turns(game):
            opening = [saved.number, filing.date, number, names[seat]]
            writer.writerow([*opening, *turn, *about, *of_each[seat], *ending])
            size.add_row(len(COLUMNS))
    return text.getvalue()


def how_cut_short(game: Game) -> str:
    """Why the cards are not full; empty if they are."""
    if game.is_result:
        return CutShort.TOTALS_ONLY
    if not play_is_over(game):
        return CutShort.SO_FAR
    return CutShort.ENDED_EARLY if game.ended_after else ""


def _house_rules(rules: Rules) -> str:
    name = [] if rules.name == rules.base else [f"name={rules.name}"]
    return "; ".join([*rules.changes, *name])


def _turns(game: Game) -> Iterator[tuple[int | str, int, list[object]]]:
    """Each row's round and seat, with its category, dice, called and points."""
    turns = [
        (number, seat, turn)
        for seat, player in enumerate(game.players)
        for number, turn in enumerate(player.turns, start=1)
    ]
    for number, seat, turn in sorted(turns):
        box: list[object] = [turn.box.key, spaced(turn.dice or ()), spelt(turn.called), turn.points]
        yield "" if turn.is_copied else number, seat, box
    for seat, player in enumerate(game.players):
        said = sum(turn.yacht_bonus for turn in player.turns if not turn.has_dice)
        if bonus := player.copied_bonus + said:
            yield "", seat, [STATED_BONUS, "", spelt(False), bonus]
        elif player.stated_total is not None:
            yield "", seat, ["total", "", spelt(False), player.stated_total]
        elif not player.turns:
            yield "", seat, ["", "", "", ""]


def tie_breaks(game: Game) -> list[str]:
    """Each player's tie-break dice as thrown, and "out" for a loss that they do not show."""
    unmarked = game._replace(
        players=tuple(it._replace(lost_tie_break=False) for it in game.players)
    )
    do_dice_tell = contenders(with_losers_marked(unmarked)) == contenders(game)
    mark = "" if do_dice_tell else OUT_OF_THE_TIE_BREAK
    return [
        f"{spaced(player.tie_break_dice)} {mark if player.lost_tie_break else ''}".strip()
        for player in game.players
    ]


def as_text(name: str) -> str:
    """The name, with a leading apostrophe if a spreadsheet would run or convert it."""
    # A name with an apostrophe of its own gets another, or reading it back would take that one.
    plain = unicodedata.normalize("NFKC", name.lstrip("'")).casefold()
    is_value = plain in _VALUE_WORDS.split() or _is_date_or_amount(plain)
    return f"'{name}" if is_value or re.match(_FORMULA_OR_NUMBER, plain) else name


def without_guard(text: str) -> str:
    """The name that `as_text` wrote."""
    return text[1:] if text.startswith("'") and as_text(text[1:]) == text else text


def _is_date_or_amount(text: str) -> bool:
    """Whether it has a digit, and no word but those of a date, a time or a sum of money."""
    if not any(map(str.isdecimal, text)):
        return False
    words = re.findall(r"[^\W\d_]+", re.sub(f"{_UNITS_AFTER_A_DIGIT}|{_CURRENCIES}", " ", text))
    return all(
        len(word) >= 3 and any(whole.startswith(word) for whole in _DATE_WORDS.split())
        for word in words
    )
