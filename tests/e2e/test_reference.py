"""The API from a browser: the page at /docs, and a page of another origin."""

from playwright.sync_api import expect


def test_the_reference_needs_no_internet_and_plays_without_touching_my_session(server, new_tab):
    player = server.player()
    page = new_tab(server, player).page
    page.goto(f"{server.url}/docs")
    for operation in ("players-create_session", "games-create_game"):
        block = page.locator(f"#operations-{operation}")
        block.locator(".opblock-summary-control").click()
        block.get_by_role("button", name="Execute").click()
        expect(block.locator(".live-responses-table .response .response-col_status")).to_have_text(
            "201"
        )
    assert [cookie["value"] for cookie in page.context.cookies()] == [player.token]
    assert player.get("/me/games")["items"] == []


def test_a_page_of_another_origin_can_use_a_token_but_not_the_cookie(server, start_server, browser):
    player, elsewhere = server.player(), start_server()
    with browser.new_context() as context:
        context.add_cookies([player.cookie | {"url": server.url}])
        page = context.new_page()
        page.goto(f"{elsewhere.url}/healthz")

        def status(path, **options):
            script = (
                "([url, options]) => fetch(url, options).then((r) => r.status, () => 'blocked')"
            )
            return page.evaluate(script, [server.url + path, options])

        body = '{"name": "Anna"}'
        assert status("/api/v1/me", method="PATCH", headers=player.headers, body=body) == 200
        assert status("/api/v1/me") == 401
        assert status("/api/v1/me", credentials="include") == "blocked"
        status("/api/v1/games", method="POST", credentials="include", body='{"suits":1}')
        assert status("/openapi.json") == 200
        assert status("/metrics") == "blocked"
    assert player.get("/me/games")["items"] == []
