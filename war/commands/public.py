"""Make a job's function public: it then checks its arguments' types, plays the job and returns the report."""

import inspect
import numbers
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from itertools import islice
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, Union, get_args, get_origin

from war.commands.job import Job, Report
from war.game.errors import InputError, quoted
from war.game.rules import OPTIONS

Arguments = ParamSpec("Arguments")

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


class _RuleAsKeyword(InputError, TypeError):
    """Python would raise a `TypeError`, and a caller may be catching that."""


def public(
    function: Callable[Arguments, Job[Any, Report]], returns: object = dict[str, Any]
) -> Callable[Arguments, Report]:
    """An argument that its annotation does not allow is refused by name. The function checks the values."""
    signature = inspect.signature(function)

    @wraps(function)
    def checked(*in_order: Arguments.args, **by_name: Arguments.kwargs) -> Report:
        try:
            call = signature.bind(*in_order, **by_name)
        except TypeError as error:
            _explain_rules(function.__name__, by_name, signature)
            raise TypeError(f"{function.__name__}() {error}") from None
        for name, value in call.arguments.items():
            parameter = signature.parameters[name]
            if parameter.kind is parameter.VAR_KEYWORD:
                call.arguments[name] = {key: _read(key, value[key], parameter.annotation) for key in value}
            else:
                call.arguments[name] = _read(name, value, parameter.annotation)
        job = function(*call.args, **call.kwargs)
        for notice in job.notices:
            warnings.warn(notice, stacklevel=2)
        return job.report(job.play(None))

    checked.__dict__["__signature__"] = signature.replace(return_annotation=returns)
    return checked


def _explain_rules(function: str, keywords: Mapping[str, object], signature: inspect.Signature) -> None:
    rules = [name for name in keywords if name == "preset" or name in OPTIONS]
    if rules and signature.parameters.keys() & {"rules", "variants"}:
        query = quoted("&".join(f"{name}={keywords[name]}" for name in rules), 200)
        first = query if "rules" in signature.parameters else f"['default', {query}]"
        raise _RuleAsKeyword(
            f"{rules[0]} is not a keyword. Rules go first, as text or a war.Rules: war.{function}({first})."
        ) from None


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
