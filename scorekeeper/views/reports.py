"""Which view shows each report, in words or as JSON."""

from scorekeeper.actions import replies
from scorekeeper.actions.replies import Json, Reply, Report
from scorekeeper.engine.summary import summarise
from scorekeeper.exchange import json_shapes
from scorekeeper.views import coaching, overview, records
from scorekeeper.views.help import help_lines
from scorekeeper.views.log import log_lines
from scorekeeper.views.rules import rules_lines
from scorekeeper.views.text import Lines


def report_lines(report: Report, width: int) -> Lines:
    match report:
        case replies.GameCard(saved):
            return overview.card_overview(saved.game, saved.number, width)
        case replies.GameStandings(saved):
            return overview.standings_overview(saved.game, saved.number, width)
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


def as_json(reply: Reply) -> Json:
    """The reply of a verb that takes --json, in the shape that scripts read."""
    match reply:
        case replies.GameStandings(saved):
            return Json(summarise(saved.game, saved.number))
        case replies.Replayed(game):
            return Json(summarise(game))
        case replies.GameList(outlines):
            return Json([json_shapes.game_shape(outline) for outline in outlines])
        case replies.Statistics(found, of_one_player):
            return Json([json_shapes.record_shape(record, of_one_player) for record in found])
        case replies.TurnOdds(odds):
            return Json(json_shapes.odds_shape(odds))
        case replies.Hint(player, options):
            return Json(json_shapes.hint_shape(player.name, options))
        case replies.Reviews(reviews):
            return Json([json_shapes.review_shape(review) for review in reviews])
    raise TypeError(f"{type(reply).__name__} has no JSON shape")
