"""What clean-up hands back: the text, what it changed, and what it would not decide."""

from dataclasses import dataclass, field

from aidgen.findings import NOWHERE, Finding, Place


@dataclass(frozen=True, slots=True)
class Change:
    """`line` counts the lines of the source. An empty `now` is a removal."""

    line: int
    was: str
    now: str
    kind: str


@dataclass(frozen=True, slots=True)
class Correction:
    """A user's decision: `was` becomes `now`, or stays as it is where the two are equal.

    It holds wherever `was` stands as whole words, unless `follows`, `precedes` or `line` narrow it.
    With `through`, `was` is only the beginning of the text that is replaced, and this its end.
    """

    was: str
    now: str
    follows: str = ""
    precedes: str = ""
    line: int | None = None
    through: str = ""
    place: Place = field(default=NOWHERE, compare=False)


@dataclass(frozen=True, slots=True)
class Doubt:
    """`suggestion` is what would replace `text`; `before` and `after` are its surroundings."""

    line: int
    text: str
    suggestion: str
    kind: str
    reason: str
    before: str = field(repr=False)
    after: str = field(repr=False)
    accepted: Correction = field(repr=False)
    rejected: Correction = field(repr=False)


@dataclass(frozen=True, slots=True)
class Cleaned:
    """`findings` says what was left undone: a language without a dictionary, a stale correction."""

    text: str
    changes: tuple[Change, ...]
    doubts: tuple[Doubt, ...]
    language: str = "en"
    findings: tuple[Finding, ...] = ()
    # Each span of the source that differs, with what stands for it now.
    replaced: tuple[tuple[int, int, str], ...] = field(default=(), repr=False)

    def as_json(self) -> dict[str, object]:
        return {
            "text": self.text,
            "changes": [
                {"line": c.line, "was": c.was, "now": c.now, "kind": c.kind} for c in self.changes
            ],
            "doubts": [
                {
                    "line": d.line,
                    "text": d.text,
                    "suggestion": d.suggestion,
                    "kind": d.kind,
                    "reason": d.reason,
                }
                for d in self.doubts
            ],
            "language": self.language,
        }
