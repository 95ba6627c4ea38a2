"""Lets a method be written once, for both clients: it only says which call to make, and the client makes it."""

from collections.abc import AsyncIterator, Callable, Coroutine, Iterator
from dataclasses import dataclass
from functools import wraps
from types import MethodType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, TypeVar, overload

import grpc

if TYPE_CHECKING:
    from pressmark.async_client import AsyncClient
    from pressmark.client import Client

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Other = TypeVar("_Other")


@dataclass
class Call(Generic[_Result]):
    rpc: Callable[..., _Result]
    request: Any
    unwrap: Callable[[Any], Any] = lambda response: response

    def then(self, unwrap: Callable[[_Result], _Other]) -> "Call[_Other]":
        rpc: Any = self.rpc
        return Call(rpc, self.request, unwrap)


@dataclass
class Pages(Generic[_Result]):
    """A listing, whose items are in one `field` of each page."""

    rpc: Callable[..., Any]
    request: Any
    field: str


class Calls:
    """The base of each group of methods."""

    _channel: Any
    _stubs: dict[object, Any]

    def _stub(self, kind: Callable[[grpc.Channel], _Other]) -> _Other:
        if kind not in self._stubs:
            self._stubs[kind] = kind(self._channel)
        stub: _Other = self._stubs[kind]
        return stub


class _Method:
    def __init__(self, plan: Callable[..., Any], maker: str) -> None:
        @wraps(plan)
        def method(client: Any, *arguments: Any, **options: Any) -> Any:
            return getattr(client, maker)(plan(client, *arguments, **options))

        self._method = method

    def _bind(self, client: object) -> Any:
        return self._method if client is None else MethodType(self._method, client)


class call(_Method, Generic[_Arguments, _Result]):
    """Decorates a method that returns a `Call`."""

    def __init__(self, plan: Callable[Concatenate[Any, _Arguments], Call[_Result]]) -> None:
        super().__init__(plan, "_make")

    @overload
    def __get__(self, client: "Client", _: type) -> Callable[_Arguments, _Result]: ...
    @overload
    def __get__(self, client: "AsyncClient", _: type) -> Callable[_Arguments, Coroutine[Any, Any, _Result]]: ...
    def __get__(self, client: object, _: type) -> Any:
        return self._bind(client)


class listing(_Method, Generic[_Arguments, _Result]):
    """Decorates a method that returns `Pages`."""

    def __init__(self, plan: Callable[Concatenate[Any, _Arguments], Pages[_Result]]) -> None:
        super().__init__(plan, "_list")

    @overload
    def __get__(self, client: "Client", _: type) -> Callable[_Arguments, Iterator[_Result]]: ...
    @overload
    def __get__(self, client: "AsyncClient", _: type) -> Callable[_Arguments, AsyncIterator[_Result]]: ...
    def __get__(self, client: object, _: type) -> Any:
        return self._bind(client)
