"""Filling the templates. A pack's text is only ever a value here, and is always escaped."""

import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket

from aidgen.files.writing import write_files
from aidgen.findings import AidgenError, Place, error
from aidgen.notation.colours import legible, mixed
from aidgen.sheet.settings import TEMPLATES


@dataclass
class Tracker:
    """Gives each thing that a template draws an id, by which it is found on the drawn page."""

    things: dict[str, object] = field(default_factory=dict)
    part: int = 0  # so that a change to one part of a document leaves the others' ids as they were

    def __call__(self, thing: object) -> str:
        name = f"t{self.part}-{len(self.things)}"
        self.things[name] = thing
        return name


def _length(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def _place_style(rect: tuple[float, float, float, float]) -> str:
    left, top, right, bottom = rect
    lengths = {"left": left, "top": top, "width": right - left, "height": bottom - top}
    return ";".join(f"{name}:{_length(value)}pt" for name, value in lengths.items())


class _Bytecode(jinja2.BytecodeCache):
    """Keeps the built-in templates compiled, where and when Python does so for its modules."""

    folder = TEMPLATES / "__pycache__"

    def get_source_checksum(self, source: str) -> str:
        compiler = (jinja2.__version__, Path(__file__).stat().st_mtime_ns)
        return super().get_source_checksum(f"{compiler}{source}")

    def get_bucket(
        self, environment: jinja2.Environment, name: str, filename: str | None, source: str
    ) -> Bucket:
        if filename and Path(filename).is_relative_to(TEMPLATES):
            return super().get_bucket(environment, name, filename, source)
        return Bucket(environment, "", "")  # a user's own template is not kept

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            bucket.bytecode_from_string((self.folder / bucket.key).read_bytes())

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.key and not sys.dont_write_bytecode:
            with suppress(AidgenError):
                write_files({self.folder / bucket.key: bucket.bytecode_to_string()})


def _environment(own: Path | None) -> jinja2.Environment:
    built_in = jinja2.FileSystemLoader(TEMPLATES)
    loaders: list[jinja2.BaseLoader] = [built_in, jinja2.PrefixLoader({"built-in": built_in})]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(own), *loaders] if own else loaders),
        bytecode_cache=_Bytecode(),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["em"] = lambda value: f"{_length(value)}em"
    environment.filters["pt"] = lambda value: f"{_length(value)}pt"
    environment.filters["place"] = _place_style
    environment.filters["legible"] = legible
    environment.filters["mixed"] = mixed
    return environment


# Compiled once. A user's own folder is read afresh each time, as its files come and go.
_BUILT_IN = _environment(None)


def fill(name: str, context: Mapping[str, object], own: Path | None = None) -> str:
    """A template in the folder `own` takes the place of the built-in one of its name."""
    environment = _environment(own) if own else _BUILT_IN
    try:
        return environment.get_template(name).render(context)
    except Exception as fault:
        if own is None:
            raise
        message = f"a template failed: {getattr(fault, 'message', None) or fault}."
        mend = "Mend it, or build without --templates."
        raise AidgenError(error("template", message, _place(fault, own), mend)) from None


def _place(fault: Exception, own: Path) -> Place:
    place, trace = Place(own), fault.__traceback__
    while trace:
        file = Path(trace.tb_frame.f_code.co_filename)
        if file.is_relative_to(own):
            place = Place(file, trace.tb_lineno)
        trace = trace.tb_next
    return place
