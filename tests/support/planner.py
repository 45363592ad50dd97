"""The server's planner, asked and answering in the forms that the browser's copy uses."""

from spider_solitaire.protocol.commands import command_json
from spider_solitaire.rules import play, visible
from spider_solitaire.rules.lines import purpose_of
from spider_solitaire.solver.planner import plan_advice


def table_json(table):
    columns = [{"down": down, "up": list(up)} for down, up in table.columns]
    rest = {"suits": table.suits, "deals_left": table.deals_left, "home": list(table.home)}
    return {"columns": columns, **rest}


def hints_json(table, advice):
    return [
        {
            "command": command_json(step),
            "reason": reason,
            "line": [command_json(each) for each in line],
            "purpose": purpose_of(table, line)._asdict(),
        }
        for step, reason, line in advice
    ]


def hinted_game(position, plan=plan_advice):
    """Each table with its hints, while the first of them is followed to the end."""
    while True:
        advice = plan(table := visible(position))
        yield table, advice
        if not advice:
            return
        position = play(position, advice[0].step)
