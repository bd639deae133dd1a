"""Make a function public: an argument that its annotation does not allow is then refused by name."""

import inspect
import numbers
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from types import UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from war.game.errors import InputError, quoted

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_NOT_LISTS = bytes | bytearray | memoryview | Mapping
"""These can be iterated, but b"AK" would give the cards 65 and 75."""


def public(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Check each argument's type before the call. The function itself checks the values."""
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*in_order: Arguments.args, **by_name: Arguments.kwargs) -> Answer:
        for name, given in signature.bind(*in_order, **by_name).arguments.items():
            parameter = signature.parameters[name]
            for keyword, value in (
                given if parameter.kind is parameter.VAR_KEYWORD else {name: given}
            ).items():
                if not _fits(value, parameter.annotation):
                    raise InputError(f"{keyword} cannot be the {type(value).__name__} {quoted(value)}.")
        return function(*in_order, **by_name)

    return checked


def _fits(value: object, annotation: Any) -> bool:
    kind = get_origin(annotation) or annotation
    if kind in (Union, UnionType):
        return any(_fits(value, choice) for choice in get_args(annotation))
    if kind is Any:
        return True
    if kind is Literal:
        return isinstance(value, str)
    if kind in (int, float):  # A number may come as a flag would spell it, such as "1M".
        return isinstance(value, numbers.Real | str) and not isinstance(value, bool)
    if kind is bool:
        return isinstance(value, numbers.Integral) or type(value).__name__ == "bool"  # NumPy has its own.
    if kind is not str and issubclass(kind, Iterable):
        return isinstance(value, Iterable) and not isinstance(value, _NOT_LISTS)
    return isinstance(value, kind)
