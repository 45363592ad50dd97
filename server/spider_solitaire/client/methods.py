"""One `async def` serves as a method of both the blocking classes and the asyncio ones.

On a blocking object every wait is an ordinary call that blocks, so the coroutine never suspends and
needs no event loop. A public method therefore awaits only its connection and private helpers, never
another public method or anything of asyncio's.
"""

from collections.abc import AsyncGenerator, Awaitable, Callable, Coroutine, Generator
from functools import wraps
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar, overload

P = ParamSpec("P")
T = TypeVar("T")


class Blocking:
    """Marks a class whose methods return their results."""


class Awaiting:
    """Marks a class whose methods are awaited."""


def finish(work: Awaitable[T]) -> T:
    """The result of something that never suspends."""
    try:
        next(work.__await__())
    except StopIteration as done:
        result: T = done.value
        return result
    raise RuntimeError("A method of the blocking client awaited something of asyncio's.")


def _iterate(items: AsyncGenerator[T, None]) -> Generator[T, None, None]:
    try:
        while True:
            yield finish(anext(items))
    except StopAsyncIteration:
        return
    finally:
        finish(items.aclose())


class _TwoWays:
    def __init__(self, function: Callable[..., Any], block: Callable[[Any], Any]) -> None:
        @wraps(function)
        def blocking(*arguments: Any, **options: Any) -> Any:
            return block(function(*arguments, **options))

        self._blocking, self._awaiting = blocking, function

    def _bound(self, instance: object, owner: type) -> Any:
        function = self._blocking if issubclass(owner, Blocking) else self._awaiting
        return function if instance is None else MethodType(function, instance)


class operation(_TwoWays, Generic[P, T]):  # noqa: N801
    """Decorates a public method that has one result."""

    def __init__(self, function: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]) -> None:
        super().__init__(function, finish)

    @overload
    def __get__(self, instance: None, owner: type) -> Callable[..., Any]: ...
    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, T]: ...
    @overload
    def __get__(self, instance: Awaiting, owner: type) -> Callable[P, Coroutine[Any, Any, T]]: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self._bound(instance, owner)


class stream(_TwoWays, Generic[P, T]):  # noqa: N801
    """Decorates a public method that yields."""

    def __init__(self, function: Callable[Concatenate[Any, P], AsyncGenerator[T, None]]) -> None:
        super().__init__(function, _iterate)

    @overload
    def __get__(self, instance: None, owner: type) -> Callable[..., Any]: ...
    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, Generator[T, None, None]]: ...
    @overload
    def __get__(self, instance: Awaiting, owner: type) -> Callable[P, AsyncGenerator[T, None]]: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self._bound(instance, owner)
