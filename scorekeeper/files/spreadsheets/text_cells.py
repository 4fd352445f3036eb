"""Keeping a name as text in a spreadsheet, which would run a formula or convert a value.

What a spreadsheet converts depends on its language, so the words are those of several.
"""

import re
import unicodedata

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


def as_text(name: str) -> str:
    """A leading apostrophe stops a spreadsheet from running or converting a cell."""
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
