"""What the headings of one sheet mean, in the light of the languages that it is written in.

Another language's word may be an English one, or a name: Due is Twos in Italian, and Suma a sum in
Polish. So English comes first, and most words count only beside others of their language.
"""

from collections import defaultdict
from collections.abc import Iterable

from scorekeeper.engine.boxes import UPPER_BOXES
from scorekeeper.files.spreadsheets.foreign_labels import (
    Meanings,
    boxes_within,
    exact_meanings,
    sum_or_bonus_in,
)
from scorekeeper.files.spreadsheets.labels import (
    ASIDES,
    SUMS,
    UNKNOWN,
    Label,
    Role,
    english_label,
    may_be_a_label,
    wordings_of,
)
from scorekeeper.languages import Language, chosen

_FEWEST_LABELS = 3
_ON_ANY_SHEET = (*SUMS, Role.BONUS, Role.YACHT_BONUS, Role.WINNER)


class Glossary:
    def __init__(self, texts: Iterable[str]) -> None:
        in_english = {text: english_label(text) for text in set(texts) if may_be_a_label(text)}
        others = [
            text
            for text, label in in_english.items()
            if label.role in (Role.UNKNOWN, Role.ASIDE) and any(map(str.isalpha, text))
        ]
        found: defaultdict[Language, set[Label]] = defaultdict(set)
        for text in others:
            for language, label in (exact_meanings(text) or boxes_within(text)).items():
                found[language].add(label)
        self._counts = {language: len(labels) for language, labels in found.items()}
        self._in_english = _boxes_named_by(in_english.values())
        self.languages = [it for it, labels in found.items() if self._are_enough(labels)]
        """Those that the sheet is written in, beside English, and any that was chosen."""
        if asked_for := chosen():
            self.languages.append(asked_for)
        self._named = self._in_english | _boxes_named_by(
            _merged(self._likeliest(exact_meanings(text))) for text in others
        )
        self._labels: dict[str, Label] = {}

    def label_of(self, text: str) -> Label:
        if text not in self._labels:
            label = english_label(text)
            if label.role is not Role.BOX and may_be_a_label(text):
                label = self._foreign_label(text, label) or label
            self._labels[text] = label
        return self._labels[text]

    def labels_of(self, texts: list[str]) -> list[Label]:
        """The labels of a row or column of headings, where a bare 1 to 6 are Ones to Sixes."""
        labels = [self.label_of(text) for text in texts]
        players = [at for at, label in enumerate(labels) if label.role is Role.PLAYER]
        ids = [at for at in players if texts[at].casefold().endswith("id")]
        if len(ids) < len(players):  # a name is better
            for at in ids:
                labels[at] = Label(Role.REMARK)
        faces = [str(face) for face in range(1, len(UPPER_BOXES) + 1)]
        for start, text in enumerate(texts):
            run = texts[start : start + len(faces)] if text[:1] in ("1", "１") else []
            if [_bare(each) for each in run] == faces:
                labels[start : start + len(faces)] = [english_label(it.key) for it in UPPER_BOXES]
        return labels

    def may_be_a_heading(self, name: str) -> bool:
        """Whether what stands for a player's name could be a heading, such as Best or Total."""
        labels = [english_label(name)]
        if self.languages and may_be_a_label(name):
            labels += self._in_its_languages(exact_meanings(name)).values()
        return any(label.role in (*SUMS, *ASIDES) for label in labels)

    def _are_enough(self, labels: set[Label]) -> bool:
        """Whether a language's labels are too many to be there by chance."""
        telling = [label for label in labels if self._in_english.isdisjoint(label.boxes)]
        return len(telling) >= _FEWEST_LABELS or len(_boxes_named_by(labels)) >= len(UPPER_BOXES)

    def _foreign_label(self, text: str, in_english: Label) -> Label | None:
        meanings = exact_meanings(text)
        own = self._settled(self._in_its_languages(meanings))
        if in_english != UNKNOWN:  # Par is One Pair in Swedish, and Topscore five alike in Dutch
            return own if own.role is Role.BOX else None
        if own != UNKNOWN:
            return own
        if meanings:
            label = self._settled(meanings)
            is_a_missing_box = bool(set(label.boxes) - self._in_english)
            if is_a_missing_box or label.role in _ON_ANY_SHEET:
                return label
        return self._by_its_words(text) if self.languages else None

    def _by_its_words(self, text: str) -> Label | None:
        """What a longer heading is. It is never a box that another heading names outright."""
        words = text.split()
        openings = (" ".join(words[:length]) for length in range(len(words), 1, -1))
        in_its_language = self._settled(self._in_its_languages(boxes_within(text)))
        for label in (*map(english_label, openings), in_its_language):
            if label.role is Role.BOX and self._named.isdisjoint(label.boxes):
                return label
        roles = (sum_or_bonus_in(text, language) for language in self.languages)
        return next((Label(role) for role in roles if role), None)

    def _in_its_languages(self, meanings: Meanings) -> Meanings:
        return {it: label for it, label in meanings.items() if it in self.languages}

    def _likeliest(self, meanings: Meanings) -> Meanings:
        """Those in the languages that the sheet has most labels of."""
        most = max((self._counts.get(language, 0) for language in meanings), default=0)
        return {it: label for it, label in meanings.items() if self._counts.get(it, 0) == most}

    def _settled(self, meanings: Meanings) -> Label:
        """Settle a word such as Poker by the sheet's language, its other boxes, or --language."""
        label = _merged(self._likeliest(meanings))
        if len(label.boxes) <= 1:
            return label
        free = tuple(key for key in label.boxes if key not in self._named)
        if len(free) == 1:
            return Label(Role.BOX, free)
        language = chosen()
        return meanings.get(language, label) if language else label


def _merged(meanings: Meanings) -> Label:
    """One label for them all: every box that they name, or else the first."""
    if boxes := dict.fromkeys(key for label in meanings.values() for key in label.boxes):
        return Label(Role.BOX, tuple(boxes))
    return next(iter(meanings.values()), UNKNOWN)


def _boxes_named_by(labels: Iterable[Label]) -> set[str]:
    return {label.boxes[0] for label in labels if len(label.boxes) == 1}


def _bare(text: str) -> str:
    *_, shortest = wordings_of(text)
    return shortest
