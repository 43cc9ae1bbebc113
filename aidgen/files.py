"""Reading files and their text, and writing them whole or not at all."""

import codecs
import errno
import os
import re
import signal
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256
from pathlib import Path

import webencodings

from aidgen.findings import AidgenError, Place, error, short_path

PathName = str | os.PathLike[str]

MAX_TEXT_BYTES = 10_000_000
MAX_LINES = 200_000

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the data inside the package; a checkout keeps it beside the package.
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

_reads: ContextVar[dict[str, str]] = ContextVar("reads")

LOCK = ".aidgen.lock"
_PATIENCE = 60  # seconds


def read_bytes(path: Path, limit: int = MAX_TEXT_BYTES) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise AidgenError(error("unreadable", "this is not a file.", Place(path)))
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            data = file.read(limit + 1) if size <= limit else b""
    except OSError as fault:
        message = f"cannot read this file: {fault.strerror}."
        mend = "Check its name, and that you may open it."
        raise AidgenError(error("unreadable", message, Place(path), mend)) from None
    if max(size, len(data)) > limit:
        message = f"this file is larger than the limit of {limit // 1_000_000} MB."
        raise AidgenError(error("too-large", message, Place(path), "Split it, or shrink it."))
    if (reads := _reads.get(None)) is not None:
        reads[str(path.absolute())] = sha256(data).hexdigest()
    return data


@contextmanager
def noting_reads() -> Iterator[dict[str, str]]:
    """Gives the digest of each file that is read meanwhile, by its path."""
    token = _reads.set({})
    try:
        yield _reads.get()
    finally:
        _reads.reset(token)


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_bytes(path), path, encoding)


def decode(
    data: bytes,
    path: Path | None = None,
    encoding: str | None = None,
    *,
    option: bool = False,
    most_lines: int = MAX_LINES,
) -> str:
    """The text of `as_saved`, with `\\n` line ends."""
    text, _ = as_saved(data, path, encoding, option=option)
    # Twice converted, a line ends in CR CR LF.
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > most_lines:
        message = f"this file has more than {most_lines:,} lines."
        raise AidgenError(error("too-large", message, Place(path), "Split it, or shrink it."))
    return text


def as_saved(
    data: bytes, path: Path | None = None, encoding: str | None = None, *, option: bool = False
) -> tuple[str, webencodings.Encoding]:
    """The one place where bytes become text: by their byte-order mark, `encoding`, or as UTF-8.

    Nothing is guessed, since a short table gives too little to tell two old encodings apart.
    `option` says that the command has `--encoding`, which is then the mend to offer.
    """
    try:
        text, used = webencodings.decode(data, encoding_named(encoding), errors="strict")
    except UnicodeDecodeError as fault:
        text = fault.object[: fault.start].decode(fault.encoding, "replace")
    else:
        if "\0" not in text:
            return text, used
    place = Place(path, len(re.findall(r"\r*\n|\r", text.partition("\0")[0])) + 1)
    how = (
        "--encoding NAME"
        if option or not path
        else f'aidgen recode "{short_path(path)}" --from NAME'
    )
    mend = (
        f"If it is text in another encoding, name that: {how}. Western Europe has windows-1252, "
        "Central Europe windows-1250, Cyrillic windows-1251, and Japanese shift_jis."
    )
    raise AidgenError(
        error("encoding", f"this line is not {encoding or 'UTF-8'} text.", place, mend)
    )


def is_unicode(data: bytes) -> bool:
    """Whether the bytes are text with no encoding named."""
    try:
        as_saved(data)
    except AidgenError:
        return False
    return True


def encoding_named(name: str | None) -> webencodings.Encoding:
    """By the web's names, under which `latin1` has Windows' quotes and dashes; or by Python's."""
    if name is None:
        return webencodings.UTF8
    with suppress(LookupError, ValueError):
        found = webencodings.lookup(name) or webencodings.Encoding(name, codecs.lookup(name))
        "".encode(found.codec_info.name)  # refuses a codec that is not for text, such as zlib
        return found
    mend = "Give a name such as windows-1252, windows-1250, windows-1251, macintosh or shift_jis."
    raise AidgenError(error("option", f'"{name}" is not a text encoding.', mend=mend))


def saved_like(old: bytes, text: str) -> bytes:
    """The text in the encoding of the file that it replaces, and with its mark if it had one."""
    marks = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    mark = next(filter(old.startswith, marks), b"")
    return mark + text.encode(as_saved(mark)[1].name)


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other commands from editing the folder's files. Read them, and write them, inside."""
    from filelock import FileLock, Timeout

    path = folder.resolve() / LOCK
    lock = FileLock(path, timeout=_PATIENCE, is_singleton=True)
    made = [step for step in (path.parent, *path.parent.parents) if not os.path.lexists(step)]
    try:
        lock.acquire()
    except Timeout:
        message = "another aidgen command is still editing the files here."
        mend = "Try again when it has finished. Nothing was changed."
        raise AidgenError(error("unwritable", message, Place(folder), mend)) from None
    except OSError as fault:
        message = f"cannot write in this folder: {fault.strerror or fault}."
        raise AidgenError(error("unwritable", message, Place(folder), _mend(fault))) from None
    try:
        yield
    finally:
        # Whoever waits sees that the file is gone, and makes another.
        if lock.lock_counter == 1:
            with suppress(OSError):
                path.unlink()
        lock.release()
        for step in made:
            with suppress(OSError):
                step.rmdir()  # if nothing was written into it


def cache_folder() -> Path:
    if home := os.environ.get("XDG_CACHE_HOME"):
        return Path(home) / "aidgen"
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "aidgen" / "cache"
    return Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache") / "aidgen"


def write_outputs(files: Mapping[Path, bytes], *, force: bool = False, by: str = "") -> None:
    """As `write_files`, for files that a user names or may edit: see `refuse_overwriting`."""
    if not force:
        refuse_overwriting(files, by=by)
    write_files(files)
    with suppress(AidgenError, RuntimeError):
        write_files({_receipt(path, by): sha256(data).digest() for path, data in files.items()})


def refuse_overwriting(files: Mapping[Path, bytes], *, by: str = "") -> None:
    """A file may be replaced if that loses nothing: it is empty, or as the command `by` left it."""
    message = "this file is in the way: this command did not write it, or it has changed since."
    mend = "Choose another name, or give --force to replace it."
    if taken := [path for path, data in files.items() if not _replaceable(path, data, by)]:
        raise AidgenError(*(error("exists", message, Place(path), mend) for path in taken))


def _replaceable(path: Path, data: bytes, by: str) -> bool:
    try:
        if not path.is_file() or (old := path.read_bytes()) in (b"", data):
            return True
        return sha256(old).digest() == _receipt(path, by).read_bytes()
    except (OSError, RuntimeError):
        return False


def _receipt(path: Path, by: str) -> Path:
    """Where the digest of what aidgen last wrote at `path` is kept."""
    return cache_folder() / "written" / sha256(os.fsencode(f"{by} {path.resolve()}")).hexdigest()


def write_files(files: Mapping[Path, bytes]) -> None:
    """Write each file beside its target, then rename: a failure leaves the old files whole."""
    # Nobody can guess a draft's name, to lay a link there or to write the same one.
    drafts = {path: path.parent / f".aidgen-{os.urandom(8).hex()}.part" for path in files}
    made: list[Path] = []
    path = Path()
    try:
        for path, data in files.items():
            made += (folder for folder in reversed(path.parents) if not os.path.lexists(folder))
            path.parent.mkdir(parents=True, exist_ok=True)
            _draft(drafts[path], data, path)
        with _uninterrupted():
            for path, draft in drafts.items():
                draft.replace(path)
            made, drafts = [], {}
    except OSError as fault:
        message = f"cannot write this file: {fault.strerror or fault}."
        raise AidgenError(error("unwritable", message, Place(path), _mend(fault))) from None
    finally:
        for undo in (*(d.unlink for d in drafts.values()), *(f.rmdir for f in reversed(made))):
            with suppress(OSError):
                undo()


def _draft(draft: Path, data: bytes, target: Path) -> None:
    """What would stop the renaming is found here, before any old file is replaced."""
    mode = 0
    with suppress(FileNotFoundError):
        mode = target.lstat().st_mode
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, "a folder has its name")
    # Behind a link too: /dev/stdout is one.
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise OSError(errno.EINVAL, "a device or a pipe has its name")
    draft.write_bytes(data)
    if stat.S_ISREG(mode):
        with suppress(OSError):
            draft.chmod(mode & 0o777)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C waits until the end, so that files that belong together change together."""
    caught: list[int] = []
    handlers = {}
    with suppress(ValueError):  # off the main thread, which alone is ever interrupted
        for number in (signal.SIGINT, signal.SIGTERM):
            if callable(signal.getsignal(number)):
                handlers[number] = signal.signal(number, lambda n, _: caught.append(n))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


def _mend(fault: OSError) -> str:
    if fault.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return "Free some space on the disk. Any older file of this name is unchanged."
    return (
        "Close the file if a viewer has it open, or choose another folder with -o. "
        "Any older file of this name is unchanged."
    )


def safe_name(name: str) -> str:
    """The name with a dash for each character that a file's name cannot have on some system."""
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", name)
