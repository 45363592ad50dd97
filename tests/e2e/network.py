"""A browser that can lose its connection to the API."""

from pathlib import Path

# Lets a test add to the steady clock by `skipped`, and move the date by `dateOffset`.
CLOCK = """window.skipped = 0;
    const [steady, date] = [performance.now.bind(performance), Date.now];
    performance.now = () => steady() + skipped;
    Date.now = () => date() + (window.dateOffset ?? 0);"""


def unreliable(tab, script=""):
    """Call it before the tab opens a page. `script` runs in each page too."""
    tab.page.context.add_init_script(path=Path(__file__).with_name("network.js"))
    tab.page.context.add_init_script(script)
    return tab


def disconnect(tab, fault="down"):
    """`down` fails requests, `silent` holds them, and `deaf` loses the answers to a sync."""
    context = tab.page.context
    context.add_cookies([{"name": "network", "value": fault, "url": tab.server.url}])
    for page in context.pages:
        page.evaluate("window.wire?.sockets.splice(0).forEach((socket) => socket.close())")


def reconnect(tab):
    context = tab.page.context
    context.clear_cookies(name="network")
    for page in context.pages:
        page.evaluate("dispatchEvent(new Event('online'))")


def ready_for_offline(tab):
    """Waits until the device has its proven deals and the statistics."""
    tab.until(
        lambda: tab.page.evaluate("localStorage['spider.tally'] && localStorage['spider.deals']")
    )
    return tab


def stored_copies(tab):
    return tab.page.evaluate(
        """() => new Promise((resolve) => {
            indexedDB.open("spider.games").onsuccess = ({ target: { result } }) => {
                const reading = result.transaction("games").objectStore("games").getAll();
                reading.onsuccess = () => (result.close(), resolve(reading.result));
            };
        })"""
    )
