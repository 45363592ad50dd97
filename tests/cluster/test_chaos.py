"""A short chaos run. `python -m bench.chaos` is the long one."""

import copy
from dataclasses import replace

import pytest

from bench.chaos.evidence import violations
from bench.chaos.run import Plan, run
from bench.chaos.tournaments import account_violations
from tests.support.broker import Broker
from tests.support.postgres import Postgres

PLAN = Plan(
    seed=7,
    commands=400,
    nodes=2,
    tables=3,
    commands_per_game=150,
    commands_between_faults=40,
    longest_freeze=3,
    rounds_of_faults=1,
)
pytestmark = [pytest.mark.slow, pytest.mark.timeout(300)]


@pytest.fixture(scope="module")
def outcome(postgres):
    with (
        Postgres() as database,  # its own, to crash
        Broker() as broker,
        run(PLAN, database.new_database(), database, broker) as outcome,
    ):
        return outcome


def test_nothing_is_lost_doubled_or_reordered_and_watchers_end_on_the_truth(outcome):
    assert outcome.violations() == []
    assert len(outcome.faults) == 12
    assert outcome.counts["acknowledged"] >= PLAN.commands
    for each in ("refused", "repeated", "reconnections", "batches", "packs", "rounds played"):
        assert outcome.counts[each] > 0, each


def test_the_checker_notices_each_kind_of_harm(outcome):
    shared = [game for game in outcome.games if not game[0].may_end]
    played = max(shared, key=lambda game: len(game[1].diffs))

    def kinds_after(harm):
        evidence, truth = copy.deepcopy(played)
        acknowledged = {sent.command["id"]: sent for sent in evidence.sent if sent.version}
        diffs = [d for d in truth.diffs if d.get("command", {}).get("id") in acknowledged]
        harm(evidence, truth, diffs[0], diffs[-1])
        return {line.partition(":")[0] for line in violations(evidence, truth)}

    def swap(evidence, truth, first, last):
        first["command"], last["command"] = last["command"], first["command"]

    def deny(evidence, *_):
        evidence.sent = [replace(s, acknowledged=False, in_doubt=False) for s in evidence.sent]

    def tear(evidence, truth, first, last):
        batch = {sent.command["id"]: sent for sent in evidence.sent}
        batch[first["command"]["id"]].batched_after = last["command"]["id"]

    assert "torn" in kinds_after(tear)
    assert "lost" in kinds_after(lambda _, truth, first, last: truth.diffs.remove(last))
    assert "doubled" in kinds_after(lambda _, truth, first, last: truth.diffs.append(first))
    assert {"reordered", "false diff"} <= kinds_after(swap)
    assert "applied though refused" in kinds_after(deny)
    assert "false state" in kinds_after(lambda _, truth, *diffs: truth.states.reverse())
    assert "left behind" in kinds_after(lambda seen, *_: seen.watchers_ended_on.append(1))


def test_the_checker_notices_a_wrong_account_of_a_tournament(outcome):
    def kinds_after(harm):
        account = copy.deepcopy(outcome.tournaments[0])
        harm(account.tournament, account.rounds[0]["results"])
        return {line.partition(":")[0] for line in account_violations(account)}

    assert "unfinished" in kinds_after(lambda whole, _: whole.update(status="break"))
    assert "misdealt" in kinds_after(lambda _, results: results.pop())
    assert "false result" in kinds_after(lambda _, results: results[0]["board"].update(moves=-1))
    assert "false total" in kinds_after(lambda whole, _: whole["standings"][0].update(points=-1))
