"""Link previews."""

from html.parser import HTMLParser

import httpx

from .api import LOOPBACK


class Unfurler(HTMLParser):
    """Reads a page as a messenger does."""

    def __init__(self):
        super().__init__()
        self.tags, self.properties = [], {}

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if name := dict(attrs).get("property"):
            self.properties[name] = dict(attrs)["content"]


def unfurl(server, path, **headers):
    """The title and description of a page."""
    url = server.url + path.replace("/races/", "/r/")
    page = httpx.get(url, headers=headers, **LOOPBACK)
    assert page.status_code == 200
    (reader := Unfurler()).feed(page.text)
    assert "img" not in reader.tags
    assert reader.tags.count("script") == page.text.count("</script>")
    assert reader.tags.count("title") == page.text.count("</title>") == 1
    return reader.properties["og:title"], reader.properties["og:description"]


def named(name):
    return f"\u2068{name}\u2069"
