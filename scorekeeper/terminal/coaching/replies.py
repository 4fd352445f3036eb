"""Which view shows each of the coach's replies."""

from scorekeeper.actions import replies
from scorekeeper.actions.replies import Coaching
from scorekeeper.terminal.coaching.chances import chances_lines
from scorekeeper.terminal.coaching.commentary import commentary_lines
from scorekeeper.terminal.coaching.habits import habits_lines
from scorekeeper.terminal.coaching.hints import hint_lines
from scorekeeper.terminal.coaching.odds import odds_lines
from scorekeeper.terminal.coaching.reviews import review_lines
from scorekeeper.terminal.text import Lines


def coaching_lines(reply: Coaching, width: int) -> Lines:
    match reply:
        case replies.TurnOdds():
            return odds_lines(reply, width)
        case replies.Hint():
            return hint_lines(reply, width)
        case replies.GameChances(chances):
            return chances_lines(chances, width)
        case replies.Commentary():
            return commentary_lines(reply, width)
        case replies.Reviews(reviews):
            return review_lines(reviews, width)
        case replies.Habits():
            return habits_lines(reply, width)
