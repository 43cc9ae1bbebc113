"""Writing a pack and running a command, as a user would."""

import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from aidgen import AidgenError, load_pack
from aidgen.cli import cli

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="other people's source documents are not beside this checkout"
)


def sweep(cases, *quick):
    """Parameters of which `make test` runs the `quick` ones, and `make test-long` the rest."""
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=[pytest.mark.long] * (case not in quick),
        )
        for case in cases
    ]


def write_pack(folder, text, **files):
    """Write pack.yaml, and each `errata_yaml="…"` as errata.yaml. Returns the pack's folder."""
    folder = folder / "game"
    folder.mkdir(exist_ok=True)
    for name, content in {"pack_yaml": text, **files}.items():
        path = folder / ".".join(name.rsplit("_", 1))
        path.write_text(dedent(content).lstrip("\n"), encoding="utf-8")
    return folder


def run(*arguments):
    """Run the command line. A traceback fails the test."""
    return CliRunner().invoke(cli, [str(a) for a in arguments], catch_exceptions=False)


def run_apart(*commands, first="", **how):
    """Run command lines that must succeed in one new Python, after the code `first`.

    `how` is for `subprocess.run`. Starting Python and WeasyPrint takes longer than most commands.
    """
    script = f"""{first}
from aidgen.cli import cli
from aidgen.runtime import favour_speed
favour_speed()
for command in {[list(map(str, command)) for command in commands]!a}:
    assert not cli(command, standalone_mode=False), command
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, **how)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr


def faults(pack, **options):
    """The findings of a pack that must not load."""
    with pytest.raises(AidgenError) as caught:
        load_pack(pack, **options)
    return caught.value.findings


def fill_in(po, translations):
    """Type these into a PO file, over any term that it offers."""
    text = po.read_text("utf-8")
    for source, target in translations.items():
        entry = rf'(?:#, fuzzy\n)?((?:msgctxt .*\n)?msgid "{re.escape(source)}"\nmsgstr )".*"'
        text, count = re.subn(entry, rf'\1"{target}"', text)
        assert count, source
    po.write_text(text, "utf-8")
