from tests.support.previews import unfurl


def test_the_link_chooses_the_language_and_otherwise_the_reader(server):
    russian = {"Accept-Language": "ru-RU,ru;q=0.9"}
    title = "«Паук»: раздача дня за 8 марта 2026"
    assert unfurl(server, "/daily/2026-03-08?lang=ru")[0] == title
    assert unfurl(server, "/daily/2026-03-08", **russian)[0] == title
    english = unfurl(server, "/daily/2026-03-08?lang=en", **russian)[0]
    assert english == "Spider: the daily deal of 8 March 2026"
    assert unfurl(server, "/g/missing", **russian)[0] == "Пасьянс «Паук»"
