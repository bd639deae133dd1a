"""How the kernels are compiled, and kept on disk between runs."""

import hashlib
import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, serialize

Function = TypeVar("Function", bound=Callable[..., Any])
signed: Callable[[Any], int] = cast(Any, np.int64)
unsigned: Callable[[Any], int] = cast(Any, np.uint64)

SOURCES = ("compiling.py", "vectors.py", "kernel.py", "tricks.py", "two_seats.py")
"""The files whose compiled code others use. Numba itself notices changes only to a function's own file."""

_MAY_COMPILE = ContextVar("may_compile", default=True)


class NotCompiled(Exception):
    """A kernel was called that is not ready. Calling `compile` makes it so."""

    def __init__(self, compile: Callable[[], object]) -> None:
        self.compile = compile


@contextmanager
def without_compiling() -> Iterator[None]:
    """Raise `NotCompiled` where this thread would wait for Numba, which compiles one kernel at a time."""
    before = _MAY_COMPILE.set(False)
    try:
        yield
    finally:
        _MAY_COMPILE.reset(before)


def entry(function: Function) -> Function:
    """A function that Python calls, and that lets other threads run meanwhile."""
    return _kept_on_disk(function, nogil=True)


def brief(function: Function) -> Function:
    """A function that Python calls, and that is over sooner than it could get the GIL back."""
    return _kept_on_disk(function, nogil=False)


def called(function: Function) -> Function:
    return _compiled(function, no_cpython_wrapper=True)


def inlined(function: Function) -> Function:
    return _compiled(function, no_cpython_wrapper=True, forceinline=True)


def pasted(function: Function) -> Function:
    """Inlined before compiling. For outer steps, each of which would compile all that it calls once more."""
    return _compiled(function, inline="always")


def _kept_on_disk(function: Function, nogil: bool) -> Function:
    dispatcher: Any = _compiled(function, nogil=nogil)
    with suppress(RuntimeError, OSError):  # No folder is writable.
        dispatcher._cache = _ForgivingCache(function)
    dispatcher._compile_for_args = partial(_compile_if_allowed, dispatcher._compile_for_args)
    return cast(Function, dispatcher)


def _compile_if_allowed(compile: Callable[..., object], *arguments: object) -> object:
    if not _MAY_COMPILE.get():
        raise NotCompiled(partial(compile, *arguments))
    return compile(*arguments)


def _compiled(function: Function, **options: object) -> Function:
    # With no allocation there is no need for reference counts (_nrt), which cost more than a turn does.
    jit = numba.njit(_nrt=False, error_model="numpy", no_rewrites=True, no_cfunc_wrapper=True, **options)
    return cast(Function, jit(function))


@cache
def _sources() -> bytes:
    return hashlib.sha256(b"".join(Path(__file__).with_name(name).read_bytes() for name in SOURCES)).digest()


def _seal(code: bytes) -> bytes:
    return hashlib.sha256(_sources() + code).digest()


class _ChosenFolder(caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """`NUMBA_CACHE_DIR`, which Numba would pass over if it were read-only, even with the kernels in it."""

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)


class _SealedCode(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Machine code that is run only if it is undamaged and was made from today's sources."""

    _locator_classes = (_ChosenFolder, *caching.CompileResultCacheImpl._locator_classes)

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        code = serialize.dumps(super().reduce(compiled))
        return _seal(code), code

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        seal, code = stored
        return super().rebuild(context, pickle.loads(code)) if seal == _seal(code) else None


class _ForgivingCache(caching.FunctionCache):  # type: ignore[misc]
    """A cache only saves time, so whatever goes wrong with it costs a compilation and nothing more."""

    _impl_class = _SealedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()  # Saving reads the index first, so a damaged one must go.
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, compiled)
