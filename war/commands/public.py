"""Make a function public: an argument that its annotation does not allow is then refused by name."""

import inspect
import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from itertools import islice
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from war.game.errors import InputError, quoted

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

LONGEST_LIST = 100_000
_NOT_LISTS = (str, bytes, bytearray, memoryview, Mapping)
"""These can be iterated, but b"AK" would give the cards 65 and 75."""
_WORDS = {
    str: "text",
    int: "a number",
    float: "a number",
    bool: "True or False",
    os.PathLike: "a path",
    Mapping: "a mapping",
}


def public(function: Callable[Arguments, Answer]) -> Callable[Arguments, Answer]:
    """Check each argument's type before the call. The function itself checks the values."""
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*in_order: Arguments.args, **by_name: Arguments.kwargs) -> Answer:
        try:
            call = signature.bind(*in_order, **by_name)
        except TypeError as error:
            raise TypeError(f"{function.__name__}() {error}") from None
        for name, value in call.arguments.items():
            parameter = signature.parameters[name]
            if parameter.kind is parameter.VAR_KEYWORD:
                call.arguments[name] = {key: _read(key, value[key], parameter.annotation) for key in value}
            else:
                call.arguments[name] = _read(name, value, parameter.annotation)
        return function(*call.args, **call.kwargs)

    return checked


def _read(name: str, value: object, annotation: Any) -> object:
    """The value, as a list if it can be iterated, since a generator could not be read a second time."""
    choices = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    for choice in choices:
        if not _is_list(choice) and _fits(value, get_origin(choice) or choice):
            return value
    for choice in filter(_is_list, choices):
        if (items := _items(name, value)) is not None:
            return [_read(f"An item of {name}", item, (*get_args(choice), Any)[0]) for item in items]
    wanted = " or ".join(dict.fromkeys(_in_words(choice) for choice in choices if choice is not NoneType))
    given = "None" if value is None else f"the {type(value).__name__} {quoted(value)}"
    raise InputError(f"{name} cannot be {given}. It must be {wanted}.")


def _is_list(annotation: Any) -> bool:
    kind = get_origin(annotation) or annotation
    return isinstance(kind, type) and issubclass(kind, Iterable) and not issubclass(kind, _NOT_LISTS)


def _items(name: str, value: Any) -> list[object] | None:
    if isinstance(value, _NOT_LISTS) or hasattr(value, "columns"):  # A DataFrame would give its headings.
        return None
    try:
        iterator = iter(value)
    except TypeError:
        return None
    if len(items := list(islice(iterator, LONGEST_LIST + 1))) > LONGEST_LIST:
        raise InputError(f"{name} is too long: it has over {LONGEST_LIST:,} items.")
    return items


def _fits(value: object, kind: Any) -> bool:
    if kind in (int, float):  # A number may come as a flag would spell it, such as "1M".
        return isinstance(value, numbers.Real | str) and not isinstance(value, bool)
    if kind is bool:  # NumPy has one of its own.
        return type(value).__name__ == "bool" or (isinstance(value, numbers.Integral) and value in (0, 1))
    return kind is Any or isinstance(value, str if kind is Literal else kind)


def _in_words(annotation: Any) -> str:
    kind = get_origin(annotation) or annotation
    if kind is Literal:
        return " or ".join(map(quoted, get_args(annotation)))
    return "a list" if _is_list(annotation) else _WORDS.get(kind, f"a {kind.__name__}")
