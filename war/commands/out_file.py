"""Write the file that `--out` names, so that a failure leaves any earlier file as it was."""

import hashlib
import os
import platform
import secrets
import shutil
import stat
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from war.commands.reading import path_of
from war.game.errors import InputError, quoted

AnyPath = str | os.PathLike[str]


def format_of(path: AnyPath, formats: Sequence[str]) -> str:
    """Which of the `formats` the file's name ends in."""
    for kind in formats:
        if path_of("out", path).lower().endswith(f".{kind}"):
            return kind
    endings = " or ".join(filter(None, [", ".join(f".{kind}" for kind in formats[:-1]), f".{formats[-1]}"]))
    raise InputError(f"Cannot tell the format of {_named(path)}. Its name must end in {endings}.")


@contextmanager
def replacing(path: AnyPath) -> Iterator[BinaryIO]:
    """A private draft, which takes the file's place once it is whole. The file keeps its owner and mode."""
    try:
        target = _writable(path)
        draft = _next_draft(target)
        try:
            usual_mode = _usual_mode(draft)
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                yield file
            _put_in_place(draft, target, usual_mode)
        finally:
            with suppress(OSError):
                draft.unlink()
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


def _next_draft(target: Path) -> Path:
    """A draft's name holds its writer's process, so that what a killed one left can be cleared here.

    It also stands for the machine, since a shared folder may hold the drafts of processes that we cannot see.
    """
    import psutil

    stem = ".war-" + hashlib.sha256(os.fsencode(f"{platform.node()}/{target.name}")).hexdigest()[:12]
    for draft in target.parent.glob(f"{stem}-*-*.part"):
        with suppress(OSError, ValueError, OverflowError):
            if not psutil.pid_exists(int(draft.name.split("-")[2])):
                draft.unlink()
    return target.with_name(f"{stem}-{os.getpid()}-{secrets.token_hex(4)}.part")


def _usual_mode(unused: Path) -> int:
    """The mode that a new file gets here. The umask cannot be read without changing it for every thread."""
    unused.touch(exist_ok=False)
    mode = stat.S_IMODE(unused.stat().st_mode)
    unused.unlink()
    return mode


def _put_in_place(draft: Path, target: Path, usual_mode: int) -> None:
    old = target.stat() if target.exists() else None
    if old and not _can_stand_in(draft, old):
        shutil.copyfile(draft, target)
        return
    with suppress(OSError):  # A memory stick may have no modes.
        draft.chmod(stat.S_IMODE(old.st_mode) if old else usual_mode)
    draft.replace(target)


def _can_stand_in(draft: Path, old: os.stat_result) -> bool:
    """Give the draft the old file's owner, if we may. A file with a second name must itself be rewritten."""
    if old.st_nlink > 1:
        return False
    new = draft.stat()
    try:
        if (new.st_uid, new.st_gid) != (old.st_uid, old.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
    except OSError:
        return False
    return True
