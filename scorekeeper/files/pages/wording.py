"""What the printed pages and the phones' Tonight say of a game or a tally, in any language."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from scorekeeper.coach.answers import TurningPoint
from scorekeeper.engine.rules import RULE_SETS, Rules
from scorekeeper.languages import Language
from scorekeeper.languages.sentences import Sentence, Writer
from scorekeeper.phrases import percent
from scorekeeper.records.ranking import points_in_figures
from scorekeeper.records.tally import GameResult, Tally
from scorekeeper.records.tally_words import first_place_in, how_ranked

_MOST_LISTED = 8


class Headline(NamedTuple):
    """A sentence in three parts, so that the winners' names can be larger than the rest."""

    before: str
    names: str
    after: str

    @property
    def text(self) -> str:
        return "".join(self)


class PageWords(Writer):
    def __init__(self, language: Language) -> None:
        super().__init__(language)
        self.page = language.page

    def __call__(self, key: str, /, **values: Any) -> str:
        """The sentence with that key under `sheet`."""
        return self.write(self.language.sheet[key], **values)

    def headline(self, sentence: Sentence) -> Headline:
        key, values = sentence
        if "names" not in values:
            return Headline(self(key, **values), "", "")
        before, _, after = self(key, **values | {"names": "\0"}).partition("\0")
        return Headline(before, self.listed(values["names"]), after)

    def tally_outcome(self, tally: Tally) -> Headline:
        return self.headline(first_place_in(tally))

    def how_ranked(self, tally: Tally) -> str:
        return " ".join(self(key, **values) for key, values in how_ranked(tally))

    def place_points(self, points: float) -> str:
        return self.figure(points_in_figures(points))

    def game_name(self, rule_sets: Iterable[Rules]) -> str:
        """Yacht or, for another game's card, what that game is called."""
        boxes = (rules.yacht_box for rules in rule_sets)
        names = (self.language.cards.get(box.english_name, box.english_name) for box in boxes)
        return self.listed(list(dict.fromkeys(names)))

    def rules_name(self, rules: Rules) -> str:
        """The rules without their settings. A name of the user's own is left as it is."""
        if rules.name != rules.base:
            return rules.name
        key = f"rules_{rules.base.replace('-', '_')}"
        name = self(key) if key in self.language.sheet else self.game_name([rules])
        return name if rules == RULE_SETS[rules.base] else self("house_rules", rules=name)

    def remarks_on(self, tally: Tally) -> list[str]:
        """What makes a tally's figures less than the whole story."""
        remarks = [self("different_rules")] if len(tally.rules) > 1 else []
        for name, games in list(tally.games_left.items())[:_MOST_LISTED]:
            remarks.append(self._about(games, "left_games", name=name))
        if ended := tally.ended_early:
            remarks.append(self._about(ended, "ended_games"))
        if solo := [game for game in tally.not_counted if game.is_solo]:
            remarks.append(self._about(solo, "solo_games"))
        if unfinished := [game for game in tally.not_counted if not game.is_solo]:
            remarks.append(self._about(unfinished, "unfinished_games"))
        return remarks

    def _about(self, games: list[GameResult], key: str, **values: str) -> str:
        numbers = [str(number) for number in sorted(game.number for game in games)]
        if len(numbers) > _MOST_LISTED:
            numbers[_MOST_LISTED - 2 : -1] = ["…"]
        return self(key, count=len(games), numbers=numbers, **values)

    def swing(self, point: TurningPoint) -> str:
        """The turn that changed a player's chance to win most."""
        turn, name = point.turn, point.player.name
        scored = "swing_call" if turn.called else "swing_turn"
        sentences = [self(scored, round=point.round, name=name, points=turn.points, box=turn.box)]
        if turn.yacht_bonus:
            sentences.append(self("swing_bonus", bonus=turn.yacht_bonus))
        before, after = (self.figure(percent(*chance)) for chance in (point.before, point.after))
        went = "swing_rose" if point.after.value >= point.before.value else "swing_fell"
        return " ".join([*sentences, self(went, before=before, after=after)])
