"""The pages that the server writes, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.e2e.fit import SMALLEST_PHONE, flaws_at
from tests.e2e.offline import WITH_WORKER, await_copy

NAMES = ("rules", "strategy", "about", "privacy", "nothing")


@pytest.mark.main_path
def test_the_russian_address_leads_to_a_russian_table_and_its_rules(new_tab, server):
    tab = new_tab(server).open("/ru/")
    tab.press("Правила и статистика")
    tab.page.get_by_role("link", name="Все правила").click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("Пасьянс «Паук»: правила игры")
    tab.page.get_by_role("link", name="English").click()
    expect(tab.page.get_by_role("heading", level=1)).to_have_text("How to play Spider Solitaire")


@pytest.mark.parametrize(("prefix", "scheme"), [("", "light"), ("/ru", "dark")])
def test_each_text_passes_axe_and_fits_a_small_phone(new_tab, server, prefix, scheme):
    phone = {"width": 320, "height": 568}
    tab = new_tab(server, failing_requests=True, color_scheme=scheme, viewport=phone)
    for name in NAMES:
        tab.goto(f"{prefix}/{name}")
        expect(tab.page.locator("html")).to_have_attribute("data-theme", scheme)
        tab.audit()
        assert tab.page.evaluate("document.documentElement.scrollWidth") == 320, name
        assert flaws_at(tab, SMALLEST_PHONE) == {}, name


def test_the_texts_and_their_pictures_open_with_no_server_under_a_path(new_tab, start_server):
    server = start_server(base_path="/spider")
    tab = new_tab(server, **WITH_WORKER).open("/spider/")
    await_copy(tab)
    server.stop()
    tab.goto("/spider/ru/rules")
    tab.page.get_by_role("link", name="Стратегия", exact=True).click()
    expect(tab.page.get_by_role("heading", level=1)).to_contain_text("Как выиграть")
    expect(tab.page.locator("figure use").first).to_be_visible()
    tab.page.get_by_role("link", name="Играть", exact=True).click()
    expect(tab.page.get_by_role("button", name="Подсказка")).to_be_visible()
