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


# The address of one of the client's modules, in the page's own release.
MODULE = "((name) => new URL(name, document.querySelector('script[type=module]').src))"


def stored_copies(tab):
    """The copies as they are in IndexedDB, which is what would survive closing the tab."""
    return tab.page.evaluate(
        f"""async () => {{
            const {{ applyChange, flatten }} = await import({MODULE}("game/changes.js"));
            const result = (request) =>
                new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
            const database = await result(indexedDB.open("spider.journal"));
            const changes = await result(
                database.transaction("changes").objectStore("changes").getAll(),
            );
            database.close();
            return changes.reduce(applyChange, []).map(flatten);
        }}"""
    )
