"""Which language a phone reads, and its refusals, which are put into words only as they leave."""

from starlette.requests import HTTPConnection

from scorekeeper.errors import YachtError
from scorekeeper.languages import ENGLISH, Language, chosen
from scorekeeper.languages.files import language_of, load

View = dict[str, object]
"""Data for the page, which has the words for it."""

_COOKIE = "yacht_language"  # which the page sets


def language_for(request: HTTPConnection) -> Language:
    """The one picked on the page, or else the browser's best that we have, or the laptop's."""
    wishes = request.headers.get("accept-language", "").split(",")  # browsers put the best first
    for tag in (request.cookies.get(_COOKIE, ""), *(wish.partition(";")[0] for wish in wishes)):
        if language := language_of(tag):
            return language
    return chosen() or load(ENGLISH)


class PhoneError(YachtError):
    """A refusal, as a key under `refusals` in the languages' files.

    `cause` is the engine's own sentence, which says more, for a phone that reads English.
    """

    def __init__(self, key: str, cause: str = "", **values: str) -> None:
        super().__init__(key)
        self.key, self.cause, self.values = key, cause, values

    def in_words(self, language: Language) -> str:
        if self.cause and language.code == ENGLISH:
            return self.cause
        return language.refusals[self.key].format(**self.values)
