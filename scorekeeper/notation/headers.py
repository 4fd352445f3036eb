"""A transcript's numbered lines, its header with any copied cards, and the titles above that."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import NamedTuple

from scorekeeper.engine.copied import (
    CopiedBox,
    CopiedCard,
    copied_card,
    require_cards_that_agree,
    with_copied_card,
)
from scorekeeper.engine.dice import spaced
from scorekeeper.engine.events import Scored
from scorekeeper.engine.game import Game, Player
from scorekeeper.engine.points import Number, impossible_points, points_meant
from scorekeeper.engine.rules import DEFAULT_RULES, RULE_SETS, SETTING_KEYS, Rules
from scorekeeper.engine.seats import new_game
from scorekeeper.engine.settings import SETTINGS
from scorekeeper.errors import MalformedError, YachtError
from scorekeeper.notation.boxes import EVERY_BOX, boxes_named, read_box
from scorekeeper.notation.dice import has_faces, read_throw
from scorekeeper.notation.filing import read_begun, read_date, read_occasion
from scorekeeper.notation.lines import read_line
from scorekeeper.notation.names import read_player, whole_name, with_plain_commas
from scorekeeper.notation.new_names import read_names
from scorekeeper.notation.rule_sets import RuleChanges, read_rules, setting_key
from scorekeeper.notation.text_files import TextReader
from scorekeeper.notation.words import (
    FILLERS,
    HEADER_KEYS,
    LONGEST_LINE,
    SYNONYMS,
    line_words,
    plain,
    without_comment,
)
from scorekeeper.phrases import most_like, quoted

_KEYED = re.compile(r"([^\W\d][\w -]*+)\s*+[:：]\s*(.*)")


class Line(NamedTuple):
    source: str
    number: int
    raw: str
    text: str
    """Without its comment."""
    key: str
    value: str
    """With the key, the parts of a line such as "rules: calls"; otherwise both are empty."""

    @property
    def place(self) -> str:
        return f"{self.source}, line {self.number}: {quoted(' '.join(self.raw.split()))}"


@contextmanager
def blame(line: Line) -> Iterator[None]:
    try:
        yield
    except YachtError as error:
        raise type(error)(f"{line.place}\n{error}") from None


def read_lines(text: str, source: str) -> Iterator[Line]:
    """The lines that say something, or are too long. A spreadsheet saves an empty row as commas."""
    for number, raw in enumerate(text.split("\n"), start=1):
        line = Line(source, number, raw, without_comment(raw), key="", value="")
        if keyed := _KEYED.fullmatch(line.text):
            yield line._replace(key=keyed[1].rstrip().casefold(), value=keyed[2])
        elif line.text.strip(",;\t ") or len(raw) > LONGEST_LINE:
            yield line


MOST_TITLE_LINES = 1000
_EVERYDAY_KEYS = ("yacht", "boxes", "joker")
"""Settings whose names may as well open a title."""


class Header(NamedTuple):
    game: Game
    date: date | None
    occasion: str | None
    after_midnight: bool | None
    merged: dict[str, str]
    """Whom a player counts as in statistics and tallies, by their name in this game."""
    mended: str
    """What the game was before its mends, in a form that only an import reads."""


def require_players(source: str, lines: list[Line]) -> None:
    """Refuse a file with no players: line, saying what else it looks like."""
    has_players = any(line.key == "players" for line in lines)
    is_rich_text = bool(lines) and lines[0].text.startswith("{\\rtf")
    if has_players and not is_rich_text:
        return
    opening = lines[:MOST_TITLE_LINES]
    if kind := other_kind_of_file([line.text for line in opening]):
        raise MalformedError(f"{source} looks like {kind}")
    for line in opening:
        first = re.split(r"[\s:=]", line.text)[0]
        if first.isalpha() and most_like(first, ["players"], cutoff=0.8):
            raise MalformedError(f"{line.place}\nDid you mean players: Ann, Bob, with its colon?")
    problem = "has no players: line; a transcript needs a" if lines else "is empty; it needs a"
    raise MalformedError(f'{source} {problem} line such as "players: Ann, Bob" above its entries.')


def split_lines(lines: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """A transcript's titles, its header and its entries.

    Above the players: line, whatever has no header key is a title. Below it, the header goes on
    until a line has no such key, or opens with a player's name.
    """
    start = next(at for at, line in enumerate(lines) if line.key == "players")
    titles = [line for line in lines[:start] if line.key not in HEADER_KEYS]
    with blame(lines[start]):
        if len(titles) > MOST_TITLE_LINES:
            raise MalformedError(f"At most {MOST_TITLE_LINES:,} lines may stand above the header.")
        names = read_names(lines[start].value)
    end = start + 1
    while end < len(lines) and is_in_the_header(lines[end], names):
        end += 1
    return titles, [line for line in lines[:end] if line.key in HEADER_KEYS], lines[end:]


def is_in_the_header(line: Line, names: list[str]) -> bool:
    """Whether a line below the players: line has a header key that is no player's name."""
    return line.key in HEADER_KEYS and not (names and whole_name(line_words(line.text), names))


def read_header(
    header: list[Line], folder: Path, reader: TextReader | None, rules: Rules = DEFAULT_RULES
) -> Header:
    """Read the header's lines. `rules` are for a transcript that names none."""
    once: dict[str, Line] = {}
    for line in header:
        if line.key in once:
            with blame(line):
                raise MalformedError(f"A transcript is one game, with one {line.key}: line.")
        if line.key not in ("set", "copied", "merged"):
            once[line.key] = line
    day, occasion, after_midnight = None, None, None
    if "begun" in once:
        with blame(once["begun"]):
            after_midnight = read_begun(once["begun"].value)
    if "rules" in once:
        with blame(once["rules"]):
            rules = read_rules(once["rules"].value, folder, reader)
    if "date" in once:
        with blame(once["date"]):
            day = read_date(once["date"].value)
    if "event" in once:
        with blame(once["event"]):
            occasion = read_occasion(once["event"].value)
    changes, settings = RuleChanges(rules), [line for line in header if line.key == "set"]
    for line in settings:
        with blame(line):
            for assignment in _assignments(line.value):
                changes.assign(assignment)
    if settings:
        with blame(settings[-1]):
            rules = changes.rules()
    copied = [line for line in header if line.key == "copied"]
    merged = dict(_merged_in(line) for line in header if line.key == "merged")
    mended = once["mended"].value if "mended" in once else ""
    start = _start(rules, once["players"], copied)
    return Header(start, day, occasion, after_midnight, merged, mended)


def _merged_in(line: Line) -> tuple[str, str]:
    with blame(line):
        names = read_names(line.value)
        if len(names) != 2:
            raise MalformedError("Give a name and whom it counts as, as in merged: Bobby, Bob.")
    return names[0], names[1]


def _start(rules: Rules, players: Line, copied: list[Line]) -> Game:
    with blame(players):
        names = read_names(players.value)
    away = []
    for line in copied:
        with blame(line):
            if (seat := leaver_in(line.value, names)) is not None:
                away.append(seat)
    with blame(players):
        game = new_game(rules, names, away)
    for line in copied:
        with blame(line):
            game = with_copied_line(game, line.value)
    with blame(players):
        require_cards_that_agree(game)
    return game


def _assignments(text: str) -> list[str]:
    """The settings in a set: line. A name takes the whole line, and boxes run to the next =."""
    if _key_of(text) == "name":
        return [text]
    assignments: list[str] = []
    for piece in re.split("[,;]", with_plain_commas(text)):
        if assignments and _key_of(assignments[-1]) == "boxes" and "=" not in piece:
            assignments[-1] += f",{piece}"
        else:
            assignments.append(piece)
    return assignments


def _key_of(assignment: str) -> str:
    return setting_key(assignment.partition("=")[0])


def skip_title(line: Line, game: Game) -> str:
    """The note for a title. Raises if the line looks meant to count."""
    named = (line.value or line.text).casefold()
    with blame(line):
        _refuse_near_header(line)
        if named in RULE_SETS and named != game.rules.base:
            raise MalformedError(
                f"This names other rules than the game's; write rules: {named}, or start it with #."
            )
        if _looks_like_an_entry(line, game):
            raise MalformedError("This looks like an entry; move it below the players: line.")
    return f"{line.place} is above the header, so it was skipped as a title."


def _looks_like_an_entry(line: Line, game: Game) -> bool:
    """Whether a line can only be an entry, unlike "Yacht", "Yacht 2026" and "Yacht scores"."""
    words = line_words(line.text)
    player = whole_name(words, game.names)
    if player and player.rest and player.rest[0].isdecimal():
        return True
    if len(line.text.split()) == 1:
        return False
    try:
        entry = read_line(line.text, game)
    except YachtError:
        return False
    if player:
        return not any(map(_is_everyday_word, player.rest))
    has_points = isinstance(entry, Scored) and entry.points is not None
    return not has_points and not any(map(_is_everyday_word, words))


def _is_everyday_word(word: str) -> bool:
    """Whether a word that the grammar knows may as well be meant in its ordinary sense."""
    is_a_mark = word.endswith(("*", "＊")) or plain(word) in ("called", "scratch")
    return is_a_mark or plain(word) in SYNONYMS or plain(word) in FILLERS


def _refuse_near_header(line: Line) -> None:
    """Refuse a line that was probably meant for the header, rather than play the wrong rules."""
    for key, mark, value in re.findall(r"(?<![\w-])([\w-]+)\s*([=:])\s*(?=(\w*))", line.text):
        may_be_title = key.casefold() in _EVERYDAY_KEYS and mark == ":"
        is_title = may_be_title and not _is_value_of(key.casefold(), value)
        if setting_key(key) in SETTING_KEYS and not is_title:
            raise MalformedError(f"A setting is written set: {setting_key(key)}=VALUE.")
    key, value = line.key, line.value
    if not key:  # without a colon, "Date night" is a title, but "date 18 Dec" is not
        key, _, value = re.sub(r"[\s=]+", " ", line.text, count=1).partition(" ")
        if not (value[:1].isdecimal() or value.casefold() in RULE_SETS or "=" in line.text):
            return
    refuse_misspelt_key(key)


def _is_value_of(key: str, word: str) -> bool:
    if key not in SETTINGS:
        return False
    return word.isdecimal() if SETTINGS[key].numbers else SETTINGS[key].accepts(word.casefold())


def refuse_misspelt_key(key: str) -> None:
    if key and (guess := most_like(key, set(HEADER_KEYS) - {"begun"}, cutoff=0.7)):
        raise MalformedError(
            f"{quoted(key)} does not start a header line; did you mean {guess}: with its colon?"
        )


_EXPORT_AGAIN = "A transcript can be read back: yacht export -o game.txt writes one."


def other_kind_of_file(lines: list[str]) -> str:
    """What the file looks like, and what to do about it; empty if it is nothing known."""
    if not lines:
        return ""
    first = lines[0]
    if first.startswith("{\\rtf"):
        return "rich text (RTF), not a transcript; save it as plain text."
    if re.match(r"\{|\[\s*([\]{]|$)", first):
        return (
            f"JSON, not a transcript. A JSON export holds standings, not entries. {_EXPORT_AGAIN}"
        )
    if first.startswith("<"):
        return f"HTML, not a transcript. {_EXPORT_AGAIN}"
    if all(line.partition("=")[0].strip() in ("name", "base", *SETTING_KEYS) for line in lines):
        return "a rules file, not a transcript; start a game with it by giving it to --rules."
    if all(len(re.findall("[,;\t]", line)) >= 2 for line in lines[-3:]) and ":" not in first:
        return "a CSV, but names no boxes; label its rows or columns Ones, Twos and so on."
    return ""


_BONUS = "yacht_bonus"
_TOTAL = "total"
_LEFT = "left"
_LOST = "lost tiebreak"
_TIE_BREAK_DICE = re.compile(r"tiebreak((?: [1-6])+)")
_COPIED_POINTS = re.compile(r"(?<!\S)(\d+) ?([*＊]?)(?: points?)?(?!\S)", re.IGNORECASE)
_COPIED_CALL = re.compile(r"\bcalled\b|[*＊]", re.IGNORECASE)


def leaver_in(text: str, names: list[str]) -> int | None:
    """The seat whose card this is, if the line says that they left."""
    name, *pieces = text.split(",")
    return read_player(line_words(name), names) if any(map(_says_left, pieces)) else None


def _says_left(piece: str) -> bool:
    return piece.strip().casefold() == _LEFT


def with_copied_line(game: Game, text: str) -> Game:
    name, *pieces = text.split(",")
    seat = read_player(line_words(name), game.names)
    boxes, bonus, total, tie_break = [], 0, None, list[int]()
    tidied = [" ".join(piece.split()) for piece in pieces]
    for written in tidied:
        if written.casefold() in (_LEFT, _LOST):
            continue
        if thrown := _TIE_BREAK_DICE.fullmatch(written.casefold()):
            tie_break += map(int, thrown[1].split())
            continue
        piece, _, dice = written.partition(" with ")
        name, number = _name_and_number(piece)
        if name == _BONUS:
            bonus = number.value
            continue
        if name.casefold() == _TOTAL and total is None:
            total = number.value
            continue
        box, is_called = read_box(name, game.rules.card), bool(_COPIED_CALL.search(piece))
        meant = points_meant(number, box, game.rules, is_called)
        if not meant:
            raise impossible_points(number, box, game.rules)
        boxes.append(CopiedBox(box, meant[0], is_called, read_throw(dice) if dice else None))
    has_lost = _LOST in map(str.casefold, tidied)
    card = CopiedCard(tuple(boxes), bonus, total, tuple(tie_break), has_lost)
    return with_copied_card(game, seat, card)


def _name_and_number(piece: str) -> tuple[str, Number]:
    """A copied box's name and points, in either order. The name may hold a figure: 4 of a kind."""
    for found in reversed(list(_COPIED_POINTS.finditer(piece))):
        name = _COPIED_CALL.sub("", piece[: found.start()] + piece[found.end() :]).strip()
        if name == _BONUS or boxes_named(name, EVERY_BOX)[0] or not has_faces(name):
            return name, Number(int(found[1]), is_doubled=bool(found[2]))
    raise MalformedError(f"{quoted(piece.strip())} is not a box and its points: fours 12.")


def write_copied_line(player: Player) -> str:
    card = copied_card(player)
    pieces = []
    for box, points, called, throw in card.boxes:
        piece = f"{box.key} {points} called" if called else f"{box.key} {points}"
        pieces.append(f"{piece} with {spaced(throw.dice)}" if throw else piece)
    if card.yacht_bonus:
        pieces.append(f"{_BONUS} {card.yacht_bonus}")
    if card.total is not None:
        pieces.append(f"{_TOTAL} {card.total}")
    if card.tie_break_dice:
        pieces.append(f"tiebreak {spaced(card.tie_break_dice)}")
    if card.lost_tie_break:
        pieces.append(_LOST)
    if player.left:
        pieces.append(_LEFT)
    return ", ".join([player.name, *pieces])
