"""For any pack, every token is in the PDF inside the margins, or the build says why not."""

import json
import os
import random
import re
from itertools import count

import pytest

from aidgen import AidgenError
from tests.helpers import sweep
from tests.pdfs import pack_of, printed
from tests.sheet.random_diagrams import KINDS as DIAGRAMS

SEEDS = sweep(range(int(os.environ.get("AIDGEN_SEEDS", "16"))), 0, 2)


class Author:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.wishes = random.Random(-seed - 1)
        self.numbers = count()
        self.tokens = []

    def some(self, few, many):
        return self.random.randint(1, many if self.random.random() < 0.15 else few)

    def words(self, few=1, many=1):
        made = [
            f"Q{next(self.numbers)}{'w' * self.random.choice([0, 0, 0, 0, 3, 8, 50][: 4 + few])}Z"
            for _ in range(self.some(few, many))
        ]
        self.tokens += made
        return " ".join(made)

    def cell(self, wordy):
        if wordy and self.random.random() < 0.2:
            return [self.words(3, 9) for _ in range(self.some(2, 4))]
        return self.words(4, 30) if wordy else self.words()

    def grid(self):
        width, height = self.some(6, 24), self.some(9, 70)
        wordy = [self.random.random() < 0.15 and width * height < 200 for _ in range(width)]
        rows = [[self.words() for _ in range(width)]]
        for _ in range(height):
            luck = self.random.random()
            if luck < 0.05:
                rows.append([self.words(2), *["<<"] * (width - 1)])
            else:
                above = luck > 0.85 and len(rows) > 1 and "<<" not in rows[-1]
                rows.append(["^^" if above else self.words(), *map(self.cell, wordy[1:])])
        return rows

    def steps(self, depth):
        return [
            {"text": self.words(5, 30), "steps": self.steps(depth - 1) if depth else []}
            for _ in range(self.some(2, 4))
        ]

    def block(self, number):
        parts = {
            "grid": self.grid,
            "text": lambda: "\n\n".join(self.words(20, 300) for _ in range(self.some(2, 5))),
            "legend": lambda: {self.words(): self.words(4, 20) for _ in range(self.some(4, 20))},
            "modifiers": lambda: [
                {"roll": "+1", "when": self.words(5, 20)} for _ in range(self.some(5, 60))
            ],
            "steps": lambda: self.steps(2),
            "cards": lambda: [
                {"title": self.words(2), "text": self.words(9)} for _ in range(self.some(3, 9))
            ],
            "caption": lambda: self.words(2, 6),
        }
        chosen = {self.random.choice(["grid", "grid", "text"]), *self.random.sample(list(parts), 1)}
        layout = self.random.choice(["auto"] * 4 + ["wide", "sideways"])
        block = {"id": f"b{number}", "title": self.words(2, 8), "layout": layout}
        block |= {name: parts[name]() for name in sorted(chosen)}
        return self.arranged(self.coloured(block), number)

    def arranged(self, block, number):
        luck = self.wishes
        wishes = {
            "beside": f"b{luck.randrange(number)}" if number else None,
            "keep_whole": True,
            "scale": luck.choice([1.2, 1.5, 3]),
            "numbering": luck.choice(["A.1", "I.a.1"]),
            "picture_size": luck.choice([1, 2.5, "14mm"]),
            "icon": "flag",
        }
        block |= {key: wish for key, wish in wishes.items() if wish and luck.random() < 0.25}
        if "grid" in block and luck.random() < 0.5:
            dresses = ["{}"] * 6 + ["**{}**", "![](woods) {}", "{}<br>![](die-6 2)"]
            block["markup"] = True
            block["grid"] = [
                [luck.choice(dresses).format(c) if c[0] == "Q" else c for c in row]
                for row in block["grid"]
            ]
        return block

    def diagram(self):
        def words(few=1, many=1):
            return " ".join(self.words() for _ in range(self.wishes.randint(1, min(few, 2))))

        key = self.wishes.choice(sorted(DIAGRAMS))
        return {"id": "diagram", "title": self.words(), key: DIAGRAMS[key](self.wishes, words)}

    def sheets(self):
        columns = self.wishes.choice([None, None, 1, 2, 3, 5])
        return [{"id": "card", "columns": columns} if columns else {"id": "card"}]

    def colour(self):
        return f"#{self.random.randrange(1 << 24):06x}"

    def coloured(self, block):
        if self.random.random() < 0.5:
            return block
        if "grid" not in block:
            return block | {"color": self.colour()}
        head, *body = block["grid"]
        row, column = self.random.choice([r[0] for r in body if r[0] != "^^"]), head[-1]
        colors = [
            {"fill": self.colour(), "rows": row},
            {"ink": self.colour(), "columns": column, "text": self.words(3, 9)},
            {"fill": self.colour(), "cells": [[row, column]], "text": self.words(3, 9)},
        ]
        return block | {"color": self.colour(), "colors": colors}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_token_is_printed_inside_the_margins(tmp_path, seed):
    author = Author(seed)
    blocks = [author.block(number) for number in range(author.some(5, 10))]
    blocks.append(author.diagram())
    options = {
        "paper": author.random.choice(["a4", "a4", "letter", "a5"]),
        "landscape": author.random.random() < 0.25,
        "margin": author.random.choice([6, 10, 20]),
        "theme": author.random.choice(["classic", "period", "modern", "ink"]),
        "pages": author.random.choice([None, None, None, 2]),
    }
    doubted = author.random.choices(blocks, k=author.some(4, 30))
    errata = json.dumps([{"at": block["id"], "why": author.words(2, 2)} for block in doubted])
    try:
        pages = printed(
            tmp_path, pack_of(*blocks, sheets=author.sheets()), {"errata_yaml": errata}, **options
        )
    except AidgenError as refusal:
        [finding] = refusal.findings
        assert finding.code == "does-not-fit" and finding.mend
        assert options["pages"] or re.search("(taller|wider) than the page", finding.message)
        assert not (tmp_path / "out").exists()
        return
    text = "".join(char["text"] for page in pages for char in page.chars)
    # A word longer than a line may go on in the next column, under the block's repeated title.
    assert [token for token in author.tokens if token[:12] not in text] == []
    assert text.count("w") >= sum(token.count("w") for token in author.tokens)
    assert all(page.margin() > options["margin"] - 0.5 for page in pages)
    assert min(char["size"] for page in pages for char in page.chars if char["text"] == "Q") > 7.95
