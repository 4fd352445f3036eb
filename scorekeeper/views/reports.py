"""Which view shows each report."""

from scorekeeper.actions import replies
from scorekeeper.actions.replies import Report
from scorekeeper.views import coaching, overview, records
from scorekeeper.views.help import help_lines
from scorekeeper.views.log import log_lines
from scorekeeper.views.rules import rules_lines
from scorekeeper.views.text import Lines


def report_lines(report: Report, width: int) -> Lines:
    match report:
        case replies.GameStandings(saved, marks):
            return overview.standings_overview(saved.game, saved.number, width, marks)
        case replies.GameLog(saved):
            return log_lines(saved.log, width)
        case replies.Replayed(game):
            return overview.full_overview(game, None, width)
        case replies.RulesInForce(rules):
            return rules_lines(rules, width)
        case replies.GameList(outlines, current):
            return records.games_lines(outlines, current, width)
        case replies.Statistics(found, of_one_player):
            view = records.player_lines if of_one_player else records.stats_lines
            return view(found, width)
        case replies.TurnOdds(odds, rules):
            return coaching.odds_lines(odds, rules, width)
        case replies.Hint(player, options, rules):
            return coaching.hint_lines(player, options, rules, width)
        case replies.Reviews(reviews):
            return coaching.review_lines(reviews, width)
        case replies.Help(verb, card):
            return help_lines(verb, card, width)
