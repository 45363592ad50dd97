from spider_solitaire.storage import uptime
from tests.support.rows import NOW


def test_an_outage_runs_from_the_last_sign_of_life(sql):
    uptime.end_outage(sql, NOW)
    uptime.mark_alive(sql, NOW + 50)
    uptime.mark_alive(sql, NOW + 20)
    uptime.end_outage(sql, NOW + 90)
    assert uptime.outages(sql)[0] == (NOW + 50, NOW + 90)
