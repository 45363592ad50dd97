"""What the tests of the service worker share."""

WITH_WORKER = {"service_workers": "allow", "failing_requests": True}


def await_copy(tab):
    """Wait until the service worker has stored the site and taken the page over."""
    tab.until(lambda: tab.page.evaluate("navigator.serviceWorker.controller?.state") == "activated")
    return tab


def await_new_release(tab):
    """Have the page look for a release, as when it comes back into view, and wait for the swap."""
    tab.page.evaluate(
        """() => {
            window.swapped = false;
            navigator.serviceWorker.oncontrollerchange = () => (swapped = true);
            document.dispatchEvent(new Event("visibilitychange"));
        }"""
    )
    tab.until(lambda: tab.page.evaluate("swapped"))
    return await_copy(tab)


def release_of(tab):
    return tab.page.evaluate("window.release ?? 1")
