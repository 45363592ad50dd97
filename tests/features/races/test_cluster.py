"""Races and computers on two nodes."""

import signal
from concurrent.futures import ThreadPoolExecutor

from tests.support.monitoring import metrics
from tests.support.races import await_status, of_racers, open_lobby, run_race
from tests.support.secret_deals import winning_line
from tests.support.server import wait_until


def test_a_race_is_run_across_nodes_and_hides_the_same_cards_on_both(nodes):
    ann, bob = (node.player() for node in nodes)
    path = open_lobby(ann)
    feed = bob.connect(f"{path}/ws")
    bob.post(f"{path}/join")
    wait_until(lambda: of_racers(ann.get(path), "online") == [False, True])
    ann.post(f"{path}/start")
    running = feed.until("race", lambda news: news["race"]["status"] == "running")["race"]
    anns, bobs = of_racers(running, "game_id")
    peek = bob.socket(anns)
    assert peek.until("snapshot")["you"]["blind"]

    bob.command(bobs, "deal")
    ann.play(anns, winning_line(nodes[0], anns))
    feed.until("race", lambda news: of_racers(news["race"], "place") == [1, None])
    assert peek.until_state(lambda state: state["status"] == "won")
    assert bob.refused("GET", f"/games/{anns}/record") == (403, "forbidden")
    bob.via(nodes[0]).post(f"{path}/resign")
    peek.until("you", lambda news: not news["you"]["blind"])
    finished = feed.until("race", lambda news: news["race"]["status"] == "finished")["race"]
    assert of_racers(finished, "place") == of_racers(ann.get(path), "place") == [1, 2]

    with ThreadPoolExecutor(2) as threads:
        [rematch] = set(threads.map(lambda each: each.post(f"{path}/rematch")["id"], (ann, bob)))
    for each in (ann, bob):
        each.post(f"/races/{rematch}/leave")


def test_a_crowd_that_joins_through_both_nodes_fills_the_seats_exactly(nodes):
    host, guests = nodes[0].player(), [nodes[n % 2].player() for n in range(10)]
    path = open_lobby(host)
    with ThreadPoolExecutor(10) as threads:
        answers = list(threads.map(lambda each: each.request("POST", f"{path}/join"), guests))
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [409] * 3
    seated = [guest for guest, answer in zip(guests, answers, strict=True) if answer.is_success]
    assert {each["id"] for each in of_racers(host.get(path), "player")} == {
        each.id for each in (host, *seated)
    }
    for each in (host, *seated):
        each.post(f"{path}/leave")


def test_one_node_drives_a_race_and_the_other_takes_over_its_computer_and_deadline(nodes):
    wait_until(lambda: not any(metrics(node)["spider_races"] for node in nodes))
    driver, heir = nodes
    ann, bob = driver.player(), driver.player()
    heir.process.send_signal(signal.SIGSTOP)  # so that both races fall to the driver
    path, (_, computers) = run_race(ann, computers=["easy"], suits=4)
    short_path, (anns, _) = run_race(ann, bob, time_limit_ms=5000)
    heir.process.send_signal(signal.SIGCONT)
    watcher = heir.guest().socket(computers)
    commands_before = metrics(heir)["spider_command_seconds_count"]
    moves = ann.state(computers)["moves"]
    watcher.until_state(lambda state: state["moves"] >= moves + 3)
    assert metrics(heir)["spider_races"] == 0
    assert metrics(heir)["spider_command_seconds_count"] == commands_before

    driver.kill()
    ann = ann.via(heir)
    moves = ann.state(computers)["moves"]
    watcher.until_state(lambda state: state["moves"] >= moves + 3)
    assert metrics(heir)["spider_command_seconds_count"] > commands_before
    ended = await_status(ann, short_path, "finished")
    assert of_racers(ended, "status") == ["ended", "ended"]
    assert ann.refused("POST", f"/games/{anns}/commands", {"type": "deal"}) == (409, "game_over")
    assert ann.get(path)["status"] == "running"
