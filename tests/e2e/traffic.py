"""Counts what a page downloads, as Chromium's network panel does: compressed, with headers."""

QUIET_MS = 1000
NOTE_PLAYABLE = """new MutationObserver((_, observer) => {
    if (!document.querySelector(".board.playable")) return;
    window.playableAt = Date.now();
    observer.disconnect();
}).observe(document, { childList: true, subtree: true })"""


class Traffic:
    def __init__(self, page):
        self.page = page
        self.urls, self.began, self.sizes = {}, {}, {}
        page.add_init_script(NOTE_PLAYABLE)
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.on("Network.requestWillBeSent", self._began)
        self.devtools.on("Network.loadingFinished", self._ended)
        self.devtools.on("Network.loadingFailed", self._ended)
        self.devtools.send("Network.enable")

    def _began(self, event):
        # Only a worker's own panel hears that its script has arrived.
        if event["request"]["url"].endswith("worker.js"):
            self.sizes[event["requestId"]] = 0
        self.urls[event["requestId"]] = event["request"]["url"]
        self.began[event["requestId"]] = event["wallTime"] * 1000

    def _ended(self, event):
        self.sizes[event["requestId"]] = event.get("encodedDataLength", 0)

    def bytes_until_playable(self):
        """All that was asked for before the table took input."""
        self.settled_bytes()
        playable_at = self.page.evaluate("playableAt")
        return sum(size for key, size in self.sizes.items() if self.began[key] <= playable_at)

    def settled_bytes(self):
        """The total, once the table is up and the page has stopped asking for more."""
        self.page.locator(".board.playable").wait_for()
        asked = None
        while asked != len(self.urls) or self.urls.keys() - self.sizes.keys():
            asked = len(self.urls)
            self.page.wait_for_timeout(QUIET_MS)
        return sum(self.sizes.values())
