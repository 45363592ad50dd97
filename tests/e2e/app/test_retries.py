"""A script, a style sheet or a solver request that fails can still be had."""

from playwright.sync_api import expect

from tests.e2e.positions import TRAP, TRAP_MOVES


def blank_tab(new_tab, server):
    player = server.player()
    return new_tab(server, player, failing_requests=True), f"/g/{player.new_game()}"


def fail(tab, pattern, **options):
    """Fails matching requests, and gives the list that they are noted in."""
    failed = []
    tab.page.route(pattern, lambda route: (failed.append(route), route.abort()), **options)
    return failed


def test_a_script_that_fails_once_is_loaded_after_all(new_tab, server):
    tab, path = blank_tab(new_tab, server)
    failed = fail(tab, "**/analysis/labels.js", times=1)
    with tab.page.expect_response("**/analysis/labels.js"):
        tab.goto(path)
    tab.menu("Can I still win?")
    tab.dialog("Can I still win?")
    assert len(failed) == 1


def test_scripts_missed_while_offline_come_with_the_connection(new_tab, server):
    tab, path = blank_tab(new_tab, server)
    fail(tab, "**/analysis/feature.js")
    probes = []
    tab.page.route(
        "**/ui/*.js",
        lambda route: (
            (probes.append(route), route.abort())
            if route.request.method == "HEAD"
            else route.fallback()
        ),
    )
    tab.open(path).until(lambda: probes)
    tab.page.keyboard.press("Space")
    with tab.page.expect_response("**/analysis/feature.js"):
        tab.page.unroute_all()
    tab.menu("Can I still win?")
    tab.dialog("Can I still win?")
    tab.agrees(moves=1)


def test_a_script_that_always_fails_reloads_once_and_the_menu_says_so(new_tab, server):
    tab, path = blank_tab(new_tab, server)
    failed = fail(tab, "**/sharing/feature.js")
    pages = []
    tab.page.on("request", lambda sent: sent.is_navigation_request() and pages.append(sent))
    tab.goto(path).until(lambda: len(pages) == 2 and len(failed) >= 2)
    tab.press("Menu")
    expect(tab.dialog("Spider")).to_contain_text("Part of the page did not load.")
    assert len(pages) == 2
    tab.page.unroute_all()
    with tab.page.expect_navigation():
        tab.press("Reload")
    tab.menu("Open or save a game", "New game")


def test_a_translation_that_fails_reads_in_english_until_it_comes(new_tab, server):
    tab = new_tab(server, server.player(), failing_requests=True, locale="ru")
    fail(tab, "**/analysis/labels.ru.js*")
    tab.open().press("Меню")
    tab.sees("Can I still win?")
    tab.page.keyboard.press("Escape")
    tab.page.unroute_all()
    tab.press("Меню")
    tab.sees("Ещё можно выиграть?")


def test_a_style_sheet_that_fails_once_is_asked_for_again(new_tab, server):
    tab, path = blank_tab(new_tab, server)
    failed = fail(tab, "**/dialogs.css", times=1)
    tab.open(path).press("Menu")
    tab.dialog("Spider")
    rules = """[...document.styleSheets].filter(({ href }) => href.endsWith("/dialogs.css"))
        .map((sheet) => sheet.cssRules.length > 0)"""
    assert (len(failed), tab.page.evaluate(rules)) == (1, [True])


def test_take_me_back_can_be_retried_and_then_shows_the_way(play, solver_server):
    tab = play(TRAP, TRAP_MOVES, on=solver_server, failing_requests=True)
    fail(tab, "**/analysis", times=1)
    fail(tab, "**/rewind", times=1)
    tab.menu("Can I still win?")
    tab.press("Ask the solver")
    tab.sees("No connection to the server.")
    expect(tab.button("Try again")).to_be_focused()
    tab.press("Try again")
    tab.press("Take me back")
    tab.press("Try again")
    tab.sees("Went back 2 moves.")
    tab.press("Show me")
    tab.sees("0 of ")
    tab.press("Step forward")
    tab.agrees(moves=2)


def test_a_hint_that_fails_can_be_retried(play):
    tab = play(shared=True, failing_requests=True)
    fail(tab, "**/hint", times=1)
    tab.press("Hint")
    tab.press("Try again")
    expect(tab.page.locator(".mark-hint")).to_be_visible()
