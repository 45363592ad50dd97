"""The offline copy gives way to whatever else answers at the site's address."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.e2e.offline import WITH_WORKER, await_copy


@contextmanager
def stand_in(port, status):
    """Answers everything with one status, apart from its own page at /login."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/login" else status)
            self.send_header("Location", "/login")
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>Something else</h1>")
            asked.append(self.path)

        def log_message(self, *_):
            pass

    asked = []
    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as other:
        threading.Thread(target=other.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield asked
        finally:
            other.shutdown()


@pytest.mark.slow
def test_the_copy_outlasts_an_outage_but_not_a_sign_in_page_or_another_app(new_tab, start_server):
    server = start_server()
    tab = await_copy(new_tab(server, **WITH_WORKER).open())
    server.stop()
    with stand_in(server.port, 502) as asked:
        tab.open().until(lambda: "/service-worker.js" in asked)
        assert tab.page.goto(f"{server.url}/rules").from_service_worker
        tab.open()

    for status, path in [(302, "/"), (401, None), (200, "/rules")]:
        with stand_in(server.port, status):
            if path:
                tab.page.goto(server.url + path, wait_until="commit")
            else:  # a page that is open finds out by itself
                tab.page.evaluate("dispatchEvent(new Event('online'))")
            tab.sees("Something else")
        server.start()
        await_copy(tab.open())
        server.stop()
