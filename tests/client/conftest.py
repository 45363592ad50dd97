import asyncio
import inspect
from contextlib import ExitStack

import pytest

from spider_solitaire.client import AsyncClient, Client
from spider_solitaire.client.methods import Awaiting


class Awaited:
    """Lets a test written for the blocking classes drive an asyncio one."""

    def __init__(self, inner, runner):
        self._inner, self._runner = inner, runner

    def __getattr__(self, name):
        value = getattr(self._inner, name)
        if not inspect.ismethod(value):
            return self._settled(value)
        return lambda *arguments, **options: self._settled(value(*arguments, **options))

    def _settled(self, value):
        if inspect.iscoroutine(value):
            value = self._runner.run(value)
        if inspect.isasyncgen(value):
            return self._items(value)
        return Awaited(value, self._runner) if isinstance(value, Awaiting) else value

    def _items(self, stream):
        async def following():
            return await anext(stream, None)

        return iter(lambda: self._settled(following()), None)


@pytest.fixture(params=["blocking", "asyncio"])
def connect(request):
    """Opens clients, of each kind in turn."""
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner, ExitStack() as clients:

        def opened(url, **options):
            if request.param == "blocking":
                client = Client(url, **options)
            else:
                client = Awaited(AsyncClient(url, **options), runner)
            clients.callback(client.close)
            return client

        yield opened
