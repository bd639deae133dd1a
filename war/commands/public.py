"""Make a job's function public: it then plays the job and returns the report."""

import inspect
import warnings
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ParamSpec

from war.commands.job import Job, Report
from war.game.errors import InputError, quoted
from war.game.rules import OPTIONS

Arguments = ParamSpec("Arguments")


class _RuleAsKeyword(InputError, TypeError):
    """Python would raise a `TypeError`, and a caller may be catching that."""


def public(
    function: Callable[Arguments, Job[Any, Report]], returns: object = dict[str, Any]
) -> Callable[Arguments, Report]:
    signature = inspect.signature(function)

    @wraps(function)
    def played(*in_order: Arguments.args, **by_name: Arguments.kwargs) -> Report:
        _explain_rules(function.__name__, by_name, signature)
        job = function(*in_order, **by_name)
        for notice in job.notices:
            warnings.warn(notice, stacklevel=2)
        return job.report(job.play(None))

    played.__dict__["__signature__"] = signature.replace(return_annotation=returns)
    return played


def _explain_rules(function: str, keywords: Mapping[str, object], signature: inspect.Signature) -> None:
    rules = [name for name in keywords if name == "preset" or name in OPTIONS]
    if rules and signature.parameters.keys() & {"rules", "variants"} and function != "vary":
        query = quoted("&".join(f"{name}={keywords[name]}" for name in rules), 200)
        first = query if "rules" in signature.parameters else f"['default', {query}]"
        raise _RuleAsKeyword(
            f"{rules[0]} is not a keyword. Rules go first, as text or a war.Rules: war.{function}({first})."
        )
