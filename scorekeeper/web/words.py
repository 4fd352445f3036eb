"""Which language a phone reads, and its refusals, which are put into words only as they leave."""

from starlette.requests import HTTPConnection

from scorekeeper.errors import YachtError
from scorekeeper.languages import ENGLISH, Language, chosen
from scorekeeper.languages.files import language_of, load
from scorekeeper.languages.sentences import Writer
from scorekeeper.reasons import Reason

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
    """A refusal: a code under `refusals` in the languages' files, and the values for its blanks."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(Reason(code, **values))

    def __str__(self) -> str:
        return self.in_words(load(ENGLISH))

    def in_words(self, language: Language) -> str:
        return Writer(language).write(language.refusals[self.reason.code], **self.reason.values)


def as_phone_error(reason: Reason) -> PhoneError:
    """Any refusal, for a phone. A test shows that none which a phone can meet lacks its words."""
    if reason.code in load(ENGLISH).refusals:
        return PhoneError(reason.code, **reason.values)
    return PhoneError("against_rules")
