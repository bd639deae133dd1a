"""Keep a command civil when its output is closed, full or narrow, or when it is told to stop."""

import codecs
import errno
import io
import os
import signal
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from typing import Any, TextIO, cast

from war.game.errors import InputError

PLAIN = {
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    **dict(zip("♠♥♦♣×·", "SHDCx-", strict=True)),
    **{"±": "+/-", "≤": "<=", "≥": ">=", "≈": "~", "→": "->", "²": "^2", "½": ".5"},
}
"""What to print for our own signs, where the encoding lacks them."""


class ReaderLeft(Exception):
    """The other end of the pipe, such as `head`, has seen enough."""


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    unaccented = unicodedata.normalize("NFKD", sign).encode("ascii", "ignore").decode()
    return PLAIN.get(sign) or unaccented or ascii(sign)[1:-1], error.start + 1


class _Output(io.TextIOBase):
    """Standard output, with its failures told apart from those of any other file."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        try:
            return self._stream.write(text)
        except OSError as error:
            raise self._failure(error) from error

    def finish(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            raise self._failure(error) from error

    def _failure(self, error: OSError) -> Exception:
        with suppress(OSError), open(os.devnull, "wb") as nowhere:  # Python flushes again as it exits.
            os.dup2(nowhere.fileno(), self._stream.fileno())
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and sys.platform == "win32"):
            return ReaderLeft()
        return InputError(f"Cannot write to standard output: {error.strerror}.")


@contextmanager
def error_stream() -> Iterator[None]:
    """With standard error closed, `print` would send messages into the answer. Drop them instead."""
    _spell_plainly(sys.stderr)
    with redirect_stderr(sys.stderr or io.StringIO()):
        yield


@contextmanager
def output_stream() -> Iterator[None]:
    """Raise `ReaderLeft` or `InputError` if what is printed cannot be written."""
    if sys.stdout is None:
        raise InputError("Cannot write to standard output: it is closed.")
    _spell_plainly(sys.stdout)
    output = _Output(sys.stdout)
    try:
        with redirect_stdout(cast(TextIO, output)):
            yield
    finally:
        output.finish()


def _spell_plainly(stream: Any) -> None:
    if isinstance(stream, io.TextIOWrapper):
        codecs.register_error("war-plainly", _plainly)
        stream.reconfigure(errors="war-plainly")


@contextmanager
def orderly_stop() -> Iterator[None]:
    """Turn a request to stop, or a closed terminal, into an exit that lets `--out` remove its draft."""
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # `nohup` asks us to ignore one.
                stack.callback(signal.signal, number, signal.SIG_DFL)
                signal.signal(number, lambda number, _: sys.exit(128 + number))
        yield
