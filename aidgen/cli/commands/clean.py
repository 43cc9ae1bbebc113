"""aidgen clean"""

import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from aidgen.cli import options
from aidgen.cli.output import asking_to_overwrite, colour, print_json, progress, report, tell
from aidgen.files.outputs import write_outputs
from aidgen.files.reading import MAX_TEXT_BYTES, read_bytes
from aidgen.findings import Finding, Place, counted

if TYPE_CHECKING:
    from aidgen.cleaning.draft import Cleaned, Correction, Doubt

_FILE = click.Path(path_type=Path, readable=False)
_ANYWHERE = ("name", "spelling", "term", "foreign", "header")
_CHOICES = ("accept", "reject", "edit", "delete", "skip", "quit")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True, readable=False))
@click.option("-o", "--output", type=_FILE, metavar="FILE", help="Write the mended text here.")
@click.option("--diff", is_flag=True, help="Show the changes, in colour, instead of the text.")
@click.option(
    "-i", "--review", "--interactive", is_flag=True, help="Decide the doubts one by one, and save."
)
@click.option(
    "--corrections",
    type=_FILE,
    metavar="FILE",
    help="Your saved decisions.  [default: NAME.corrections.yaml beside FILE]",
)
@click.option("--pack", metavar="PACK", help="Use this pack's glossary and corrections.")
@click.option("--glossary", type=_FILE, metavar="FILE", help="The game's own terms, one a line.")
@click.option("--lang", metavar="CODE", help="The text's language.  [default: told from the text]")
@click.option(
    "--dictionary", type=_FILE, metavar="FILE", help="A list of words, or a Hunspell .dic file."
)
@options.encoding
@options.force
@click.option("--strict", is_flag=True, help="Exit with 1 if a doubt or a warning is left.")
@options.as_json
def command(
    file: Path,
    output: Path | None,
    diff: bool,
    review: bool,
    corrections: Path | None,
    pack: str | None,
    glossary: Path | None,
    lang: str | None,
    dictionary: Path | None,
    encoding: str | None,
    force: bool,
    strict: bool,
    as_json: bool,
) -> None:
    """Mend scanned or pasted text, without changing a number.

    Prints the mended text, and lists what it would not decide. FILE may be - for standard input.

    \b
    Examples:
      aidgen clean rules.txt -o mended.txt
      aidgen clean rules.txt --diff        see what changes
      aidgen clean rules.txt --review      accept or reject each doubt
      aidgen clean reglas.txt --dictionary es_ES.dic
    """
    from aidgen.api import clean as api
    from aidgen.pack.find import refuse_bundled

    piped = str(file) == "-"
    if diff and as_json:
        raise click.UsageError("Choose one of --diff and --json.")
    if piped and review:
        raise click.UsageError("--review needs the keyboard: name a file instead of -.")
    own = corrections or api.corrections_beside(file)
    if output:
        refuse_bundled(output)
        if any(_is_same(output, read) for read in (file, own, glossary, dictionary) if read):
            message = "-o would overwrite a file that is being read: choose another name."
            raise click.UsageError(message)
    data = sys.stdin.buffer.read(MAX_TEXT_BYTES + 1) if piped else read_bytes(file)
    if len(data) > MAX_TEXT_BYTES:
        raise click.UsageError(f"The text is over {MAX_TEXT_BYTES // 1_000_000} MB: split it.")
    source = api.plain_text(data, None if piped else file, encoding)

    def mended() -> "Cleaned":
        # A file that was named must be there, unless this review is to begin it.
        wanted = os.path.lexists(own) or (corrections and not review)
        return api.clean_with(source, lang, pack, glossary, dictionary, own if wanted else None)

    cleaned = mended()
    if review:
        from aidgen.cleaning.corrections_file import add_corrections

        target, saved = api.corrections_to_write(file, pack, corrections), 0
        for decided in _decisions(cleaned, source):
            add_corrections(target, decided)
            saved += 1
        if saved:
            tell(f"Saved {counted(saved, 'decision')} in {Place(target)}.")
            cleaned = mended()

    if output:
        files = {output: cleaned.text.encode()}
        asking_to_overwrite(lambda yes: write_outputs(files, by="clean", force=yes), force=force)
    if as_json:
        print_json(cleaned.as_json())
    elif diff:
        _show_diff(source, cleaned)
    elif not output:
        # Not click.echo, which would strip what looks like a colour code from the text.
        sys.stdout.write(cleaned.text)
        sys.stdout.flush()
        if not cleaned.text.endswith("\n"):
            progress("")
    report(cleaned.findings)
    if not as_json:
        report(_finding(doubt, Path("<stdin>") if piped else file) for doubt in cleaned.doubts)
        tell(_summary(cleaned))
    if strict and (cleaned.doubts or any(f.severity == "warning" for f in cleaned.findings)):
        sys.exit(1)


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _decisions(cleaned: "Cleaned", source: str) -> Iterator[list["Correction"]]:
    """Ask about each doubt; once only about a word or name that is doubted in several places."""
    from aidgen.cleaning.corrections import briefest

    groups: dict[object, list[Doubt]] = defaultdict(list)
    for number, doubt in enumerate(cleaned.doubts):
        groups[(doubt.text, doubt.suggestion) if doubt.kind in _ANYWHERE else number].append(doubt)
    for number, doubts in enumerate(groups.values(), 1):
        doubt = doubts[0]
        lines = ", ".join(dict.fromkeys(str(each.line) for each in doubts))
        text = click.style(doubt.text, fg="red", bold=True)
        suggestion = click.style(doubt.suggestion or "(nothing)", fg="green", bold=True)
        question = (
            f"\n{number} of {len(groups)}, line {lines}: {doubt.reason}\n"
            f"  {doubt.before}{text}{doubt.after}\n  {text} -> {suggestion}"
        )
        click.echo(question, err=True, color=colour())
        try:
            # A bracket's doubt spans many words, and only its last would be replaced.
            choice = _choice(_CHOICES if doubt.kind != "bracket" else _CHOICES[:2] + _CHOICES[4:])
            now = {"a": doubt.accepted.now, "r": doubt.rejected.now}.get(choice, "")
            if choice == "e":
                now = click.prompt("Replace it with", default=doubt.text, err=True)
        except click.Abort:
            return
        if choice == "q":
            return
        if choice != "s":
            entries = [replace(each.accepted, now=now) for each in doubts]
            yield briefest(entries, source, anywhere=doubt.kind in _ANYWHERE)


def _choice(choices: tuple[str, ...]) -> str:
    offer = ", ".join(f"[{choice[0]}]{choice[1:]}" for choice in choices)
    while True:
        answer = click.prompt(offer, default="s", err=True).strip().lower()[:1]
        if (choice := {"y": "a", "n": "r"}.get(answer, answer)) in [each[0] for each in choices]:
            return choice


def _show_diff(source: str, cleaned: "Cleaned") -> None:
    from aidgen.cleaning.draft import hunks

    for hunk in hunks(source, cleaned):
        heading = f"@@ line {hunk.line}: {', '.join(hunk.kinds)} @@"
        click.secho(heading, fg="cyan", color=colour())
        for side, (sign, tint) in enumerate((("-", "red"), ("+", "green"))):
            lines = [""]
            for piece in hunk.pieces:
                for at, part in enumerate(piece[side].replace("\f", "^L").split("\n")):
                    lines += [""] * bool(at)
                    lines[-1] += part and click.style(part, fg=tint, reverse=piece[0] != piece[1])
            for line in lines if lines[-1] else lines[:-1]:
                click.echo(click.style(sign, fg=tint) + line, color=colour())


def _finding(doubt: "Doubt", file: Path) -> Finding:
    text, suggestion = (" ".join(part.split()) for part in (doubt.text, doubt.suggestion))
    mend = f'Perhaps "{suggestion}".' if suggestion else "Perhaps delete it."
    return Finding("note", doubt.kind, f'"{text}": {doubt.reason}.', Place(file, doubt.line), mend)


def _summary(cleaned: "Cleaned") -> str:
    kinds = Counter(change.kind for change in cleaned.changes).most_common()
    listed = f" ({', '.join(f'{count} {kind}' for kind, count in kinds)})" if kinds else ""
    hint = " Decide on them with --review." if cleaned.doubts else ""
    changes, doubts = len(cleaned.changes), len(cleaned.doubts)
    return f"{counted(changes, 'change')}{listed}, {counted(doubts, 'doubt')}.{hint}"
