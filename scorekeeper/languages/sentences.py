"""Filling in a language's sentences. Babel is imported only for what English cannot do alone."""

from datetime import date
from string import Formatter
from typing import Any, NamedTuple

from scorekeeper.languages import ENGLISH, Language, Wording
from scorekeeper.languages.files import load
from scorekeeper.phrases import listed


class Sentence(NamedTuple):
    """The key of a sentence in the languages' files, and the values for its blanks."""

    key: str
    values: dict[str, Any]

    def in_english(self) -> str:
        """For the terminal. The key must be one of those under `sheet`."""
        english = load(ENGLISH)
        return Writer(english).write(english.sheet[self.key], **self.values)


class Figure(str):
    """A number written with a decimal point, which each language replaces with its own sign."""


class Writer(Formatter):
    """Writes boxes, lists, figures and dates as one language does."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self._is_english = language.code == ENGLISH
        self._locale = "en_GB" if self._is_english else language.code.replace("-", "_")

    def write(self, wording: Wording, /, **values: Any) -> str:
        """Fill in the blanks. The word after a colon says how, as in {boxes:or} or {kept:dice}."""
        if isinstance(wording, dict):
            wording = wording.get(self._plural_form(values["count"]), wording["other"])
        return self.vformat(wording, (), values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec in ("and", "or"):
            return self.listed([self.format_field(each, "") for each in value], format_spec)
        if format_spec == "dice":
            return " ".join(map(str, value))
        if isinstance(value, list):
            return self.format_field(value, "and")
        if isinstance(value, Figure):
            return self.figure(value)
        if isinstance(value, float):
            return self.figure(f"{value:.1f}")
        if hasattr(value, "english_name"):  # a box
            return self.name_of(value)
        if hasattr(value, "in_words"):
            return str(value.in_words(self.language))
        return str(value)

    def name_of(self, box: Any) -> str:
        return self.language.box_name(box.key, box.english_name)

    def listed(self, items: list[str], last: str = "and") -> str:
        if self._is_english:
            return listed(items, last)
        from babel.lists import format_list

        return format_list(items, "or" if last == "or" else "standard", self._locale)

    def figure(self, text: str) -> str:
        """A figure that was written with a decimal point, with the language's own sign for that."""
        if self._is_english:
            return text
        from babel.numbers import get_decimal_symbol

        return text.replace(".", get_decimal_symbol(self._locale))

    def day(self, day: date, is_short: bool = False) -> str:
        from babel.dates import format_date

        return format_date(day, "medium" if is_short else "full", self._locale)

    def days(self, first: date, last: date) -> str:
        from babel.dates import format_interval

        if first == last:
            return self.day(first)
        return format_interval(first, last, "yMMMd", locale=self._locale)

    def _plural_form(self, count: float) -> str:
        if self._is_english:
            return "one" if count == 1 else "other"
        from babel import Locale

        return str(Locale.parse(self._locale).plural_form(count))
