"""Write the file that `--out` names, so that a failure leaves any earlier file as it was."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from war.commands.reading import AnyPath, path_of
from war.game.errors import InputError, quoted


def format_of(path: AnyPath, formats: Sequence[str]) -> str:
    """Which of the `formats` the file's name ends in."""
    for kind in formats:
        if path_of("out", path).lower().endswith(f".{kind}"):
            return kind
    endings = " or ".join(filter(None, [", ".join(f".{kind}" for kind in formats[:-1]), f".{formats[-1]}"]))
    raise InputError(f"Cannot tell the format of {_named(path)}. Its name must end in {endings}.")


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A draft in a private folder, which takes the file's place once it is whole."""
    try:
        target = _writable(path)
        with TemporaryDirectory(".part", ".war-", target.parent) as folder:
            with open(draft := Path(folder, "draft"), "wb") as file:
                yield file
            _put_in_place(draft, target)
    except OSError as error:
        raise InputError(f"Cannot write {_named(path)}: {error.strerror or error}.") from error


def _named(path: AnyPath) -> str:
    return quoted(os.fsdecode(path), 120)


def _writable(path: AnyPath) -> Path:
    """The file that the path leads to, if it may be replaced."""
    try:
        expanded = os.path.expanduser(os.fsdecode(path))
        target = Path(os.path.realpath(expanded))
    except ValueError as error:
        raise OSError("a file cannot have that name") from error
    if expanded.startswith("~"):
        raise OSError("there is no such home folder. Start with ~/ for your own, or ./~ for a name with ~")
    if target.exists() and not target.is_file():
        raise OSError("it is not a file")
    if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
        raise OSError("it is read-only")
    return target


def _put_in_place(draft: Path, target: Path) -> None:
    if target.exists():
        old, new = target.stat(), draft.stat()
        if (old.st_nlink, old.st_uid, old.st_gid) != (1, new.st_uid, new.st_gid):
            shutil.copyfile(draft, target)  # A rename would lose the file's other names or its owner.
            return
        with suppress(OSError):  # A memory stick may have no modes.
            shutil.copymode(target, draft)
    draft.replace(target)
