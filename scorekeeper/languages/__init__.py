"""The languages, each a data file in this folder, and the one that boxes are now shown in."""

from dataclasses import dataclass, field
from typing import NamedTuple

ENGLISH = "en"

Wording = str | dict[str, str]
"""A sentence with blanks, or one for each plural form."""


@dataclass(frozen=True, eq=False, repr=False)
class Language:
    """What one file holds. `docs/languages.md` describes each part."""

    code: str
    name: str
    browser_codes: list[str] = field(default_factory=list)
    voice: str = ""
    ands: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    months: list[str] = field(default_factory=list)
    year_first: bool = False
    boxes: dict[str, list[str]] = field(default_factory=dict)
    cards: dict[str, str] = field(default_factory=dict)
    labels: dict[str, list[str]] = field(default_factory=dict)
    page: dict[str, str] = field(default_factory=dict)
    proposals: dict[str, str] = field(default_factory=dict)
    refusals: dict[str, str] = field(default_factory=dict)
    sheet: dict[str, Wording] = field(default_factory=dict)

    def box_name(self, key: str, english_name: str) -> str:
        if english_name in self.cards:
            return self.cards[english_name]
        return self.boxes[key][0] if key in self.boxes else english_name


_chosen: Language | None = None


def choose(language: Language | None) -> None:
    """Show the boxes in that language from now on, in every thread."""
    global _chosen
    _chosen = language


def chosen() -> Language | None:
    """The language that boxes are shown in. None is English, which needs no file."""
    return _chosen if _chosen and _chosen.code != ENGLISH else None


def chosen_code() -> str:
    """The code of the language that was asked for, even English; empty if none was."""
    return _chosen.code if _chosen else ""


class SumNames(NamedTuple):
    """What a card calls the rows that are no boxes."""

    bonus: str
    yacht_bonus: str
    total: str


def sum_names(yacht_name: str, english_bonus: str = "Bonus") -> SumNames:
    language = chosen()
    if language is None:
        return SumNames(english_bonus, f"{yacht_name} bonus", "Total")
    words = language.page
    return SumNames(words["bonus"], words["yacht_bonus"].format(box=yacht_name), words["total"])
