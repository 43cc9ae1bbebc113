"""A pack's rules.py: finding it, importing it, and calling its functions with a limit on each.

The calls are made in a process of their own, which runs this module, so that nothing the rules do
can take the check down. It reads one JSON request a line, and writes one JSON line for each call.
It is not a sandbox.
"""

import inspect
import json
import os
import subprocess
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from types import ModuleType
from typing import IO, TYPE_CHECKING, Any

from aidgen import rules
from aidgen.findings import Place

if TYPE_CHECKING:
    from aidgen.model.pack import Pack

SECONDS_TO_START = 60.0
SECONDS_A_CALL = 5.0

Arguments = tuple[int | Fraction | str, ...]


def rules_file(pack: "Pack") -> Path | None:
    """`rules.py` in a folder's pack; `game.rules.py` beside the single file `game.yaml`."""
    # The process that runs the rules imports this module, and should not wait for the model.
    from aidgen.model.text import Text
    from aidgen.pack.find import companion, file_in_pack

    path = companion(pack.file, "rules.py")
    if not os.path.lexists(path):
        return None
    return file_in_pack(pack.file, Text.at(path.name, Place(path)))


def import_rules(file: Path) -> ModuleType:
    # Every pack's file has the same name, and dataclasses look their module up by name.
    module = ModuleType(f"aidgen_rules_{sha256(os.fsencode(file.resolve())).hexdigest()[:12]}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    folder, writes = str(file.parent.resolve()), sys.dont_write_bytecode
    sys.path.append(folder)
    sys.dont_write_bytecode = True
    try:
        exec(compile(file.read_bytes(), str(file), "exec", dont_inherit=True), vars(module))
    finally:
        sys.path.remove(folder)
        sys.dont_write_bytecode = writes
    return module


@dataclass(frozen=True)
class Function:
    """A marked function; see `aidgen.rules`."""

    number: int
    name: str
    line: int | None
    block: str
    figures: bool
    column: str | None
    under: str | None
    ignoring: str


@dataclass(frozen=True)
class Reply:
    """What a call gave or, with a `fault`, the end of a sentence on what went wrong."""

    value: Any = None
    fault: str = ""
    line: int | None = None


class Runner:
    """Remembers each reply, as an audit asks the same questions hundreds of times."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._process: subprocess.Popen[str] | None = None
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._replies: dict[tuple[int, Arguments], Reply] = {}
        self._stuck: dict[int, Reply] = {}
        # The files that the running process has opened, and those of them that loading did.
        self.opened: set[Path] = set()
        self._opened_to_load: set[Path] = set()
        # Python starts on another core while the check gets on with what needs no rules.
        self._refused = self._start()

    @cached_property
    def loaded(self) -> Reply:
        return self._refused or self._ready()

    @cached_property
    def functions(self) -> list[Function]:
        return [Function(n, **one) for n, one in enumerate(self.loaded.value or ())]

    def place(self, line: int | None) -> Place:
        return Place(self.file, line)

    def call(self, function: Function, calls: Sequence[Arguments]) -> list[Reply]:
        number = function.number
        new = [call for call in dict.fromkeys(calls) if (number, call) not in self._replies]
        if new and number not in self._stuck:
            self._ask(number, new)
        return [self._replies.get((number, call)) or self._stuck[number] for call in calls]

    def forget(self, file: Path) -> None:
        """Start afresh, so that a function is not blamed for a file that another has read."""
        if file not in self._opened_to_load:
            self.close()

    def _ask(self, number: int, calls: Sequence[Arguments]) -> None:
        if self._process is None and (restart := self._start() or self._ready()).fault:
            self._stuck[number] = restart
            return
        assert self._process and self._process.stdin
        with suppress(OSError):
            request = json.dumps([number, calls], default=Fraction.as_integer_ratio)
            self._process.stdin.write(request + "\n")
            self._process.stdin.flush()
        for call in calls:
            self._replies[number, call] = reply = self._reply(SECONDS_A_CALL)
            if self._process is None:
                self._stuck[number] = reply
                return

    def _start(self) -> Reply | None:
        """Gives a reply only if the system refuses."""
        from aidgen.workers import started  # which the process that runs the rules does not need

        try:
            self._process = started(__name__, str(self.file.absolute()), text=True)
        except OSError as fault:
            return Reply(fault=f"could not be started: {fault.strerror}")
        self._lines, self.opened = SimpleQueue(), set()
        Thread(target=_forward, args=(self._process.stdout, self._lines), daemon=True).start()
        return None

    def _ready(self) -> Reply:
        ready = self._reply(SECONDS_TO_START)
        loaded = ready if ready.fault else self._reply(2 * SECONDS_A_CALL)
        self._opened_to_load = set(self.opened)
        return loaded

    def _reply(self, seconds: float) -> Reply:
        try:
            answer = json.loads(self._lines.get(timeout=seconds))
        except (Empty, ValueError) as fault:
            self.close()
            hangs = isinstance(fault, Empty)
            return Reply(fault=f"did not finish in {seconds:g} s" if hangs else "ended Python")
        self.opened.update(map(Path, answer["opened"]))
        if "fault" in answer:
            return Reply(fault=f"raised {answer['fault']}", line=answer["line"])
        return Reply(answer.get("value"))

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.wait()
            with suppress(OSError):
                assert process.stdin
                process.stdin.close()


def _forward(pipe: IO[str], lines: SimpleQueue[str]) -> None:
    with pipe:
        for line in pipe:
            lines.put(line)
    lines.put("")


def _fault(fault: BaseException, file: Path) -> dict[str, object]:
    frames = traceback.extract_tb(fault.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(file)]
    words = str(fault)
    if isinstance(fault, SyntaxError) and fault.filename == str(file):
        lines, words = [fault.lineno], fault.msg
    said = f"{type(fault).__name__}: {words[:300]}" if words else type(fault).__name__
    return {"fault": said, "line": lines[-1] if lines else None}


def _described(claim: rules.Claim, file: Path) -> dict[str, object]:
    code = getattr(inspect.unwrap(claim.function), "__code__", None)
    return {
        "name": getattr(claim.function, "__name__", "a function"),
        "line": code.co_firstlineno if code and code.co_filename == str(file) else None,
        "block": claim.block,
        "figures": claim.figures,
        "column": None if claim.column is None else str(claim.column),
        "under": None if claim.under is None else str(claim.under),
        "ignoring": str(claim.ignoring),
    }


def _text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, int | float | Fraction) and not isinstance(value, bool):
        return str(value)
    raise TypeError(f"it gave {value!r}, which is neither text nor a number")


def _called(claim: rules.Claim, arguments: Iterable[object]) -> object:
    value = claim.function(*(Fraction(*a) if isinstance(a, list) else a for a in arguments))
    if not claim.figures and isinstance(value, tuple | list):
        return [str(_text(number)) for number in value]
    if not claim.figures:
        return _text(value)
    if not isinstance(value, Mapping):
        raise TypeError(f"it gave {value!r}, and not a dict of names and figures")
    return {str(name): _text(figure) for name, figure in value.items()}


def _serve(file: Path) -> None:
    """All that the other process does."""
    # The pipes are moved aside, so that print() and input() in the rules cannot garble them.
    asked, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    requests: SimpleQueue[str] = SimpleQueue()

    def listen() -> None:
        for line in asked:
            requests.put(line)
        # The check has ended, so a function that hangs must not outlive it.
        os._exit(0)

    opened: list[str] = []

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | bytes | os.PathLike):
            path = Path(os.fsdecode(arguments[0]))
            if path.suffix not in (".py", ".pyc") and path.is_file():
                opened.append(str(path.resolve()))

    def answer(value: dict[str, object]) -> None:
        answers.write(json.dumps(value | {"opened": opened}) + "\n")
        opened.clear()

    sys.addaudithook(watch)
    Thread(target=listen, daemon=True).start()
    answer({})
    claims = rules._claims = []
    try:
        import_rules(file)
        answer({"value": [_described(claim, file) for claim in claims]})
    except BaseException as fault:
        answer(_fault(fault, file))
        return
    sys.path.append(str(file.parent))
    while True:
        number, calls = json.loads(requests.get())
        for arguments in calls:
            try:
                answer({"value": _called(claims[number], arguments)})
            except BaseException as fault:
                answer(_fault(fault, file))


if __name__ == "__main__":
    _serve(Path(sys.argv[1]))
