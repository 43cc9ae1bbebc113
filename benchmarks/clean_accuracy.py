"""Measure `aidgen clean`: word errors left in OCR text, and good words broken.

    python benchmarks/clean_accuracy.py FOLDER...

A folder holds pairs NAME-ocr.txt and NAME-truth.txt, texts NAME-clean.txt (see clean_corpus.py),
or both. One with faults.tsv and keep.txt is also measured on the documents in ../sources beside it.
"""

import csv
import re
import sys
from collections import Counter
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from aidgen.cleaning.stages import clean_text


def words(text: str) -> list[str]:
    return re.findall(r"\w+(?:'\w+)*", text.replace("’", "'"))


def right_words(truth: list[str], read: list[str]) -> set[int]:
    """The places in the truth whose word was read correctly."""
    blocks = Levenshtein.opcodes(truth, read).as_matching_blocks()
    return {block.a + step for block in blocks for step in range(block.size)}


def measure_scan(file: Path) -> str:
    text = file.read_text(encoding="utf-8")
    truth = words(file.with_name(file.name.replace("-ocr", "-truth")).read_text(encoding="utf-8"))
    before, after = words(text), words(clean_text(text).text)
    good = right_words(truth, before)
    broken = len(good - right_words(truth, after))
    rates = [Levenshtein.distance(truth, read) / len(truth) for read in (before, after)]
    written = set(range(len(after))) - right_words(after, before)
    return (
        f"{len(truth)} words, errors {rates[0]:.2%} -> {rates[1]:.2%}, "
        f"{broken} good words broken ({1000 * broken / len(good):.2f} in 1,000), "
        f"{len(written & right_words(after, truth))} of {len(written)} new words right"
    )


def measure_clean(file: Path) -> str:
    """Every changed word counts as broken, even where the author had misspelt it."""
    text = file.read_text(encoding="utf-8")
    cleaned, truth = clean_text(text), words(text)
    changed = len(truth) - len(right_words(truth, words(cleaned.text)))
    return (
        f"{len(truth)} words, {changed} changed ({1000 * changed / len(truth):.2f} in 1,000), "
        f"{1000 * len(cleaned.doubts) / len(truth):.1f} doubts in 1,000"
    )


def count(phrase: str, text: str) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(phrase)}(?!\w)", text))


def measure_sources(folder: Path) -> None:
    with (folder / "faults.tsv").open(encoding="utf-8") as file:
        faults = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    keep = (folder / "keep.txt").read_text(encoding="utf-8").split()
    tally: dict[str, Counter[str]] = {fault["kind"]: Counter() for fault in faults}
    for source in sorted((folder.parent / "sources").glob("*.txt")):
        text = source.read_text(encoding="utf-8")
        cleaned = clean_text(text)
        lost = [token for token in keep if count(token, cleaned.text) < count(token, text)]
        same = re.findall(r"\d+", text) == re.findall(r"\d+", cleaned.text)
        print(f"{source.name}: tokens lost {lost}, numbers {'kept' if same else 'CHANGED'}")
        for fault in (fault for fault in faults if fault["source"] == source.stem):
            wrong, rights = fault["wrong"].replace("´", "'"), fault["right"].split("|")
            context = r"\s+".join(map(re.escape, re.sub(r"[][]", "", fault["context"]).split()))
            found = re.search(context, text)
            lines = [text.count("\n", 0, at) + 1 for at in found.span()] if found else [0, 0]
            near = range(lines[0], lines[1] + 1)
            changes = [c for c in cleaned.changes if c.line in near and c.was == wrong]
            doubted = any(d.line in near and count(wrong, d.text) for d in cleaned.doubts)
            mended = any(change.now in rights for change in changes)
            tally[fault["kind"]]["mended" if mended else "doubted" if doubted else "missed"] += 1
    for kind, counts in tally.items():
        print(f"{kind}: {counts.total()}, of which {dict(counts)}")


def main(folders: list[Path]) -> None:
    for folder in folders:
        if (folder / "faults.tsv").is_file():
            measure_sources(folder)
        for pattern, measure in ("*-ocr.txt", measure_scan), ("*-clean.txt", measure_clean):
            for file in sorted(folder.glob(pattern)):
                print(f"{file.name}: {measure(file)}")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]])
