"""Games as CSV, one row per turn, with their names kept as text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator

from scorekeeper.engine.dice import spaced
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.rules import Rules
from scorekeeper.engine.settings import spelt
from scorekeeper.engine.standings import play_is_over
from scorekeeper.files.spreadsheets.labels import ENDED_EARLY, TOTALS_ONLY
from scorekeeper.files.spreadsheets.sheets import SizeCounter
from scorekeeper.records.people import People
from scorekeeper.store.documents import Saved
from scorekeeper.store.fingerprints import write_earlier

COLUMNS = (
    *("game", "date", "round", "player", "category", "dice", "called", "points"),
    *("rules", "house_rules", "event", "seat", "left", "tiebreak"),
    *("cut_short", "counts_as", "mended_from"),
)
OUT_OF_THE_TIE_BREAK = "out"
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
        names = [as_text(name) for name in game.names]
        merged, mark = people.merged_among(game.names), how_cut_short(game)
        counts_as = [as_text(merged.get(name, "")) for name in game.names]
        mended_from = write_earlier(saved.memory, game)
        for number, seat, turn in _turns(game):
            player = game.players[seat]
            ending = [
                seat + 1,
                spelt(player.left),
                tie_break_of(player, game),
                mark,
                counts_as[seat],
                mended_from,
            ]
            writer.writerow(
                [saved.number, filing.date, number, names[seat], *turn, *about, *ending]
            )
            size.add_row(len(COLUMNS))
    return text.getvalue()


def how_cut_short(game: Game) -> str:
    """The mark of a result or of a game that ended early; empty for any other."""
    if game.is_result:
        return TOTALS_ONLY
    return ENDED_EARLY if game.ended_after and play_is_over(game) else ""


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


def tie_break_of(player: Player, game: Game) -> str:
    """The text of a player's tie-break cell: their dice, in the order thrown."""
    dice = player.tie_break_dice
    last = slice(len(dice) - 1, len(dice))
    was_beaten = bool(dice) and any(it.tie_break_dice[last] > dice[last] for it in game.players)
    is_out = player.lost_tie_break and not (was_beaten or player.left)
    return f"{spaced(dice)} {OUT_OF_THE_TIE_BREAK}".strip() if is_out else spaced(dice)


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
