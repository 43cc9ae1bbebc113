"""The lists in `lists/`, each for the bundled pack that its name begins with.

Beside each is a `.tsv` with a line for each item: some of its words, and what it should come to.
That is its changes, its component, or `?` and its likely block if it must not be taken unasked.
"""

from pathlib import Path

from aidgen import list_packs
from aidgen.api.errata_list import read_errata_list

LISTS = sorted(p for p in (Path(__file__).parent / "lists").iterdir() if p.suffix != ".tsv")


def outcome(proposal):
    if proposal.state != "sure":
        return f"? {proposal.block or ''}".strip() if proposal.state == "unsure" else proposal.state
    return "; ".join(
        entry.get("component") or f"{', '.join(entry['at'])} = {entry.get('now', '(removed)')}"
        for entry in proposal.entries
    )


def judged(path):
    """For each item: what it should come to, and its proposal."""
    pack = next(name for name in list_packs() if path.name.startswith(name))
    proposals = read_errata_list(pack, path).proposals()
    expected = [line.split("\t") for line in path.with_suffix(".tsv").read_text().splitlines()]
    return [
        (wanted, next((p for p in proposals if words in p.item.text), None))
        for words, wanted in expected
    ], proposals
