from playwright.sync_api import expect

from tests.e2e.browser import PHONE

WITHOUT_HAS = """const { supports } = CSS;
    CSS.supports = (...query) => !query[0].includes(":has") && supports(...query);"""


def test_an_old_browser_is_told_so_once_and_may_try_anyway(new_tab, server):
    tab = new_tab(server, locale="ru", **PHONE)
    tab.page.add_init_script(WITHOUT_HAS)
    tab.goto().sees("Этот браузер слишком старый")
    tab.press("Всё равно попробовать")
    notice = tab.page.get_by_text("слишком старый")
    expect(notice).to_have_count(0)
    tab.open()
    expect(notice).to_have_count(0)
