"""From a YAML tree to a part of the model, with the model's complaints as findings."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from aidgen.findings import NOWHERE, AidgenError, Finding, Place, error, nearest, suggest
from aidgen.model.base import Deferred, Node
from aidgen.model.block import GridFaults

N = TypeVar("N", bound=Node)
Path = Sequence[str | int]

_MOST_FAULTS = 200
_QUOTE = "If it has a colon, or begins with a dash, a brace or a bracket, quote it."
_LIST = ("a list", 'Begin each entry on its own line with "- ", or write [first, second].')
_MAPPING = ("keys with values", 'Write each as "key: value", with a space after the colon.')
_NUMBER = ("a whole number from 0 up", "Write it in digits.")
_EXPECTED = {
    "string_type": ("text", _QUOTE),
    "tuple_type": _LIST,
    "too_short": ("at least one entry", "Add one."),
    "dict_type": _MAPPING,
    "model_type": _MAPPING,
    "bool_parsing": ("yes or no", "Write yes or no."),
    "bool_type": ("yes or no", "Write yes or no."),
    "int_parsing": _NUMBER,
    "int_type": _NUMBER,
    "greater_than_equal": _NUMBER,
}


def validate(kind: type[N], raw: Any, place: Place, findings: list[Finding]) -> N | None:
    """The node, or `None` with its faults added to `findings`."""
    try:
        return kind.model_validate(raw)
    except ValidationError as faults:
        details = faults.errors(include_url=False)[:_MOST_FAULTS]
    # A misspelt key is one fault, and not also a missing one.
    meant = {
        (*detail["loc"][:-1], nearest(str(detail["loc"][-1]), _owner(kind, detail["loc"]).keys()))
        for detail in details
        if detail["type"] == "extra_forbidden"
    }
    for detail in details:
        emptied = detail["type"] == "too_short" and detail["input"]
        if not emptied and (detail["type"] != "missing" or detail["loc"] not in meant):
            findings.extend(_findings(kind, detail, _place(raw, detail, place)))
    return None


def validated(kind: type[N], raw: Any) -> N:
    """The node, or else `AidgenError` with its faults."""
    findings: list[Finding] = []
    if (node := validate(kind, raw, NOWHERE, findings)) is None:
        raise AidgenError(*findings)
    return node


def _findings(kind: type[Node], detail: ErrorDetails, place: Place) -> Sequence[Finding]:
    path = detail["loc"]
    key = next((part for part in reversed(path) if isinstance(part, str)), None)
    owner = _owner(kind, path)
    noun = "pack" if owner.__name__ == "Front" else owner.__name__.lower()
    cause = detail.get("ctx", {}).get("error")
    if isinstance(cause, GridFaults):
        return cause.findings
    if cause is not None:
        return [
            error(
                "bad-value", str(cause), getattr(cause, "place", place), getattr(cause, "mend", "")
            )
        ]
    if detail["type"] == "missing":
        return [error("missing-key", f'this {noun} has no "{key}".', place, f'Add "{key}: …".')]
    if detail["type"] == "extra_forbidden":
        known = [*owner.keys(), *(["blocks"] if noun == "pack" else [])]
        mend = suggest(str(key), known)
        if re.search(r"\w:\S", str(key)):
            mend = "Put a space after the colon."
        elif owner.shorthand and not nearest(str(key), known):
            mend += " If the colon is part of a text, put quotes round that text."
        return [error("unknown-key", f'"{key}" is not a key of this {noun}.', place, mend)]
    if detail["type"] == "too_long":
        message = f'"{key}" has more than {detail["ctx"]["max_length"]:,} entries.'
        return [error("too-large", message, place, "Split it, or shorten it.")]
    expected, mend = _EXPECTED.get(detail["type"], ("something else", detail["msg"]))
    entry = bool(path) and isinstance(path[-1], int)
    subject = f"this {noun}" if key is None else f'each entry of "{key}"' if entry else f'"{key}"'
    return [error("bad-value", f"{subject} must be {expected}.", place, mend)]


def _owner(kind: type[Node], path: Path) -> type[Node]:
    """The class of the mapping that holds the last key of the path."""
    for key in path[:-1]:
        field = kind.model_fields.get(key) if isinstance(key, str) else None
        if field:
            deferred = (own.annotation for own in field.metadata if isinstance(own, Deferred))
            kind = _node_in(next(deferred, field.annotation)) or kind
    return kind


def _node_in(annotation: Any) -> type[Node] | None:
    if isinstance(annotation, type) and issubclass(annotation, Node):
        return annotation
    return next(filter(None, map(_node_in, get_args(annotation))), None)


def _place(raw: Any, detail: ErrorDetails, fallback: Place) -> Place:
    place: Place = getattr(raw, "place", fallback)
    for part in detail["loc"]:
        if isinstance(raw, dict):
            keys = sorted((k for k in raw if k.lower() == str(part).lower()), key=part.__ne__)
            if not keys:
                break
            raw, place = raw[keys[0]], getattr(keys[0], "place", place)
        elif isinstance(raw, list) and isinstance(part, int):
            raw = raw[part]
            place = getattr(raw, "place", place)
    return place


def revalidate(node: Node) -> list[Finding]:
    """The faults of a node that was changed after it was read."""
    findings: list[Finding] = []
    validate(type(node), _as_tree(node), NOWHERE, findings)
    return findings


def _as_tree(value: Any) -> Any:
    if isinstance(value, Node):
        return {key: _as_tree(own) for key, own in value.typed_keys().items()}
    return [_as_tree(entry) for entry in value] if isinstance(value, tuple) else value
