"""The files in a folder or a zip of hand-ins. Nothing is unpacked, and no link is followed."""

import io
import stat
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from bs4 import UnicodeDammit

from helpers.errors import UserError
from helpers.grading.status import Status, Unmarkable

MAX_FILE_MB = 100
MAX_FILES = 20_000
MAX_ZIP_MB = 10_000
MAX_FILES_EACH = 200
MB = 1_000_000
_IS_UTF_8 = 0x800
_CLUTTER = {"__macosx", "__pycache__", "site-packages", "node_modules", "thumbs.db", "desktop.ini"}
# A password raises RuntimeError, and a zip with a piece missing raises ValueError.
_UNREADABLE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, ValueError)


@dataclass(frozen=True)
class File:
    """`parts` is its path within the hand-ins. A folder or a link has nothing to `open`."""

    parts: tuple[str, ...]
    size: int = 0
    modified: float | None = None
    open: Callable[[], IO[bytes]] | None = None
    is_folder: bool = False
    # Its place in a platform's count of uploads.
    sequence: int = 0

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        """By its name alone, which may go on, as in lesson.ipynb.txt."""
        return ".ipynb" in self.name.lower()

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def may_be_work(self) -> bool:
        return self.is_notebook or self.is_zip or self.name.lower().endswith((".pdf", ".html"))

    def read(self) -> bytes:
        if self.open is None:
            raise Unmarkable(Status.NOT_A_NOTEBOOK, f"{self.name} is a link, not a file.")
        if self.size > MAX_FILE_MB * MB:
            raise Unmarkable(Status.TOO_LARGE, f"{self.name} is over {MAX_FILE_MB} MB.")
        try:
            with self.open() as stream:
                return stream.read(self.size)
        except _UNREADABLE as error:
            raise Unmarkable(Status.DAMAGED, f"{self.name} cannot be read: {error}.") from error


@contextmanager
def open_handins(path: Path) -> Iterator[list[File]]:
    if path.is_dir():
        found = list(islice(_walk(path, ()), MAX_FILES + 1))
        if len(found) > MAX_FILES:
            raise UserError(f"{path} holds over {MAX_FILES:,} files. Is it the right folder?")
        yield found
    elif not path.is_file():
        raise UserError(f"There is no folder or zip file {path}.")
    elif path.suffix.lower() != ".zip":
        yield [on_disk(path, (path.name,))]
    else:
        try:
            archive = zipfile.ZipFile(path)
        except PermissionError:
            raise
        except _UNREADABLE as error:
            raise UserError(f"{path} is not a whole zip file. Download it again.") from error
        with archive:
            members = _members(archive)
            if excess := _excess(members, MAX_FILES, MAX_ZIP_MB):
                raise UserError(f"{path} {excess}. Split it, and grade each part.")
            yield members


def zip_members(file: File) -> list[File]:
    try:
        return _members(zipfile.ZipFile(io.BytesIO(file.read())))
    except _UNREADABLE as error:
        raise Unmarkable(Status.DAMAGED, f"{file.name} is not a whole zip file.") from error


def inside_zip(file: File) -> list[File]:
    """What may be work, in a zip that one student handed in."""
    members = likely_work(zip_members(file))
    if excess := _excess(members, MAX_FILES_EACH, 2 * MAX_FILE_MB):
        raise Unmarkable(Status.TOO_LARGE, f"{file.name} {excess}.")
    return members


def likely_work(files: Sequence[File]) -> list[File]:
    """Among a student's files, data and libraries are neither read nor held against them."""
    plain = [file for file in files if not file.is_folder]
    others = [file for file in plain if not file.may_be_work]
    is_few = len(plain) <= MAX_FILES_EACH and sum(f.size for f in others) <= MAX_FILE_MB * MB
    return plain if is_few else [file for file in plain if file.is_notebook or file.is_zip] or plain


def on_disk(path: Path, parts: tuple[str, ...]) -> File:
    about = path.lstat()
    opener = (lambda: path.open("rb")) if stat.S_ISREG(about.st_mode) else None
    return File(parts, about.st_size, about.st_mtime, opener, stat.S_ISDIR(about.st_mode))


def _walk(folder: Path, parts: tuple[str, ...]) -> Iterator[File]:
    for path in sorted(folder.iterdir()):
        if not _is_clutter(path.name):
            # A name need not be valid Unicode, but everything that is written about it must be.
            file = on_disk(path, (*parts, path.name.encode(errors="replace").decode()))
            yield file
            if file.is_folder:
                yield from _walk(path, file.parts)


def _members(archive: zipfile.ZipFile) -> list[File]:
    files = []
    for member in archive.infolist():
        names = _name_of(member).replace("\\", "/").split("/")
        parts = tuple(name for name in names if name.strip("."))
        if parts and not any(map(_is_clutter, parts)):
            opener = partial(_open_member, archive, member)
            # A zip that keeps no times gives 1980.
            is_dated = member.date_time[0] > 1980
            modified = time.mktime((*member.date_time, 0, 0, -1)) if is_dated else None
            files.append(File(parts, member.file_size, modified, opener, not names[-1]))
    return sorted(files, key=lambda file: file.parts)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Python reads an unlabelled name as Windows writes it, but macOS writes it in UTF-8."""
    if member.flag_bits & _IS_UTF_8 or member.filename.isascii():
        return member.filename
    return UnicodeDammit(member.filename.encode("cp437"), ["utf-8", "cp437"]).unicode_markup or ""


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    # Python unpacks the other kinds without a limit, whatever size the zip declares.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("its zip must use the ordinary compression, Deflate")
    return archive.open(member)


def _excess(files: Sequence[File], most_files: int, most_mb: int) -> str | None:
    if len(files) > most_files:
        return f"holds over {most_files:,} files"
    if sum(file.size for file in files) > most_mb * MB:
        return f"unpacks to over {most_mb:,} MB"
    return None


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name.casefold() in _CLUTTER
