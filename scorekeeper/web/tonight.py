"""This evening's games at this table: their standings, and which sheets may be served."""

import threading
from functools import lru_cache

from scorekeeper.engine.seats import name_key
from scorekeeper.engine.standings import status
from scorekeeper.errors import StorageError
from scorekeeper.explaining import outcome_in_any_language
from scorekeeper.files.pages.wording import PageWords
from scorekeeper.languages import Language
from scorekeeper.languages.sentences import Sentence
from scorekeeper.records.book import Broken, records_broken
from scorekeeper.records.book_words import BookWords
from scorekeeper.records.evenings import days_around, evening_of
from scorekeeper.records.games import filing_for
from scorekeeper.records.history import games_between
from scorekeeper.records.people import people_quietly
from scorekeeper.records.ranking import BY_WINS
from scorekeeper.records.tally import GameResult, Tally, results_of, tally_of
from scorekeeper.store.documents import Listing, Saved
from scorekeeper.store.folder import Folder
from scorekeeper.web.words import View

_ONE_READER = threading.Lock()


def games_tonight(folder: Folder, followed: tuple[int, ...]) -> list[GameResult]:
    """The games of this evening that the phones have followed, or that this table played before.

    Raises if one that may be among them cannot be read, since it might change the winner.
    """
    now, ours = filing_for(None, None), [folder.listing(it) for it in followed if folder.has(it)]
    games = games_between(folder, *days_around(now), needs_every_game=True)
    nearby = {game.number: game for game in games}
    _, results = evening_of(now, results_of(nearby.values(), people_quietly(folder)))
    return [it for it in results if any(_is_same_table(nearby[it.number], each) for each in ours)]


def _is_same_table(game: Listing, other: Listing) -> bool:
    """Whether two games have the same event, and most players of the first are in the second."""
    if name_key(game.filing.occasion or "") != name_key(other.filing.occasion or ""):
        return False
    shared = set(map(name_key, game.names)) & set(map(name_key, other.names))
    return 2 * len(shared) > len(game.names)


@lru_cache(maxsize=64)
def _outcome(folder: Folder, number: int, stamp: object) -> Sentence:
    """A game's result. Every page asks at the finish, so it is kept until the stamp changes."""
    return outcome_in_any_language(folder.load(number).game)


def tally_tonight(games: list[GameResult]) -> Tally:
    return tally_of(games, "Tonight", BY_WINS)


@lru_cache(maxsize=8)
def _records_broken(folder: Folder, number: int, stamp: object) -> tuple[Broken, ...]:
    return records_broken(folder, folder.load(number))


def remarks_at_the_finish(folder: Folder, saved: Saved, language: Language) -> list[str]:
    """That the game ended early or has only totals, and each record that it has broken."""
    game, words = saved.game, PageWords(language)
    if status(game) != "finished":
        return []
    if game.ended_after:
        return [words("ended_after", round=game.ended_after, rounds=game.rules.rounds)]
    with _ONE_READER:  # every page asks at once, and one answer does for all
        broken = _records_broken(folder, saved.number, folder.stamp(saved.number))
    records = list(map(BookWords(language).news_of, broken))
    return [words("totals_only"), *records] if game.is_result else records


def tonight_view(folder: Folder, followed: tuple[int, ...], language: Language) -> View:
    """The evening's table and its games, in the phone's language."""
    words = PageWords(language)
    try:
        games = games_tonight(folder, followed)
        results = [_outcome(folder, game.number, folder.stamp(game.number)) for game in games]
        without_a_table = words("none_finished")
    except StorageError:
        games, results, without_a_table = [], [], language.refusals["not_readable"]
    tally = tally_tonight(games)
    return {
        "outcome": words.tally_outcome(tally).text if tally.games else without_a_table,
        "counted": len(tally.games),
        "heads": ["", *map(words, ("player", "head_games", "head_wins")), language.page["total"]],
        "rows": [[it.place, it.name, it.games, it.wins, it.total] for it in tally.placings],
        "remarks": [words("ranking_wins"), *words.remarks_on(tally)] if tally.games else [],
        "printedTally": words("printed_tally"),
        "games": [
            {
                "number": game.number,
                "title": words("game", number=game.number),
                "outcome": words.headline(result).text,
            }
            for game, result in zip(games, results, strict=True)
        ],
    }
