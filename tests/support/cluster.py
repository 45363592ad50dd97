"""Several real nodes on one store."""

from contextlib import ExitStack, contextmanager

from .server import Server, wait_until


@contextmanager
def cluster(postgres, size=2, broker=None, **settings):
    """The nodes start at the same moment, on an empty database."""
    url = postgres.new_database()
    settings |= {"bus": broker.url} if broker else {}
    nodes = [Server(url, **settings) for _ in range(size)]
    with ExitStack() as running:
        for node in nodes:
            node.launch()
            running.push(node)
        for node in nodes:
            node.await_ready()
        wait_until(lambda: len(postgres.listeners(url)) == size)
        if broker:
            wait_until(lambda: all("in touch with the broker" in node.log() for node in nodes))
        yield nodes
