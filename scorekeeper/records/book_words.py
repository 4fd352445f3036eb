"""The record book in words, in any language."""

from scorekeeper.engine.rules import Rules
from scorekeeper.languages import ENGLISH, Language, chosen
from scorekeeper.languages.files import load
from scorekeeper.languages.sentences import Writer
from scorekeeper.records.book import Broken, Feat, Kind


class BookWords(Writer):
    def __init__(self, language: Language | None = None) -> None:
        """Without a language it is the terminal's: English, with the boxes in any chosen one."""
        super().__init__(language or load(ENGLISH))
        self._box_names = Writer(language or chosen() or self.language)

    def title(self, kind: Kind, rules: Rules) -> str:
        return self.write(self.language.sheet[f"record_{kind}"], box=rules.yacht_box)

    def feat(self, kind: Kind, feat: Feat, rules: Rules) -> str:
        """A record's figure, with what it counts: "312", "5 games" or "100 in Yacht"."""
        sheet = self.language.sheet
        if kind is Kind.TURN:
            box = self._box_names.name_of(rules.card[rules.boxes.index(feat.box)])
            return self.write(self.language.page["points_in"], points=feat.figure, box=box)
        if kind is Kind.RUN:
            return self.write(sheet["games"], count=feat.figure)
        if kind in (Kind.WIDEST, Kind.CLOSEST):
            key = "by_points" if feat.figure else "by_tie_break"
            return self.write(sheet[key], count=feat.figure)
        return str(feat.figure)

    def news_of(self, broken: Broken) -> str:
        kind, new, old, rules = broken
        return self.write(
            self.language.sheet["new_record"],
            record=self.title(kind, rules),
            names=[feat.name for feat in new],
            figure=self._shared(kind, new, rules),
            old_names=[feat.name for feat in old],
            old_figure=self._shared(kind, old, rules),
        )

    def _shared(self, kind: Kind, feats: tuple[Feat, ...], rules: Rules) -> str:
        """The holders' figure. Best turns in different boxes have only their points in common."""
        is_alike = len({feat.box for feat in feats}) == 1
        return self.feat(kind, feats[0], rules) if is_alike else str(feats[0].figure)
