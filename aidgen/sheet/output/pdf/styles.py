"""Short cut: giving WeasyPrint fewer styles to compute for the same page."""

import re
from collections.abc import Callable
from copy import copy
from functools import cache
from types import SimpleNamespace
from typing import Any
from xml.etree.ElementTree import Element, SubElement

_TRACKED = re.compile(r"t\d+-\d+")
_PLAIN = re.compile(r"[\w:;. %-]*")
_NEEDS_THEM = re.compile(r"list-item|note\b|@import", re.IGNORECASE)
_NAME = "data-tracked"


def share_styles(root: Element) -> None:
    """WeasyPrint computes a style afresh for each element that has an `id` or a `style`.

    So a `style` becomes a class, and a tracked id moves to an attribute that CSS ignores.
    """
    classes: dict[str, str] = {}
    for element in root.iter():
        if not isinstance(element.tag, str) or element.tag.startswith("{"):
            continue  # a comment; or inline SVG, which has a cascade of its own
        attributes = element.attrib
        if _TRACKED.fullmatch(attributes.get("id", "")):
            attributes[_NAME] = attributes.pop("id")
        if "style" in attributes and _PLAIN.fullmatch(attributes["style"]):
            name = classes.setdefault(attributes.pop("style"), f"_{len(classes)}")
            attributes["class"] = f"{attributes.get('class', '')} {name}"
    # With an id in its selector, a rule outweighs the theme's, as the attribute did.
    rules = (f".{name}:not(#_){{{style}}}" for style, name in classes.items())
    SubElement(root[0], "style").text = "".join(rules)


def spare_pseudo_elements(source: Any) -> None:
    """WeasyPrint's own style sheet gives every element a list marker and five parts of notes."""
    root = source.etree_element
    css = "".join(f"{e.get('style')}{e.text if e.tag == 'style' else ''}" for e in root.iter())
    if _NEEDS_THEM.search(css) or any(e.tag in ("li", "summary", "link") for e in root.iter()):
        return
    [sheet] = map(copy, source._ua_stylesheets())
    matcher = sheet.matcher = copy(sheet.matcher)
    matcher.other_selectors = [entry for entry in matcher.other_selectors if entry[3] is None]
    source._ua_stylesheets = lambda forms=False: [sheet]


@cache
def spare_unset_properties(module: Any) -> None:
    """Nine in ten properties are set by no rule, and need none of the work of computing one."""
    css, compute = module.css, module.css.ComputedStyle.__missing__
    computed = {*css.INITIAL_NOT_COMPUTED, "position", "float", "page"}
    set_by = {
        key: (key, *_logical_names(css.PHYSICAL_FUNCTIONS.get(key)))
        for key in css.INITIAL_VALUES
        if key not in computed and not key.startswith("text_decoration_")
    }

    def value_of(style: Any, key: str) -> object:
        names, parent = set_by.get(key), style.parent_style
        if names is None or parent is None or not style.cascaded.keys().isdisjoint(names):
            return compute(style, key)
        style[key] = value = parent[key] if key in css.INHERITED else css.INITIAL_VALUES[key]
        return value

    css.ComputedStyle.__missing__ = value_of


@cache
def spare_bare_boxes(module: Any) -> None:
    """Most boxes are lines and runs of text, which have no margin, border or size to work out."""
    inline, boxes = module.layout.inline, module.formatting_structure.boxes
    resolve, bare = inline.resolve_percentages, dict[str, object]()

    def resolved(box: Any, container: Any) -> None:
        is_text = type(box) in (boxes.LineBox, boxes.TextBox)
        if not is_text or type(box.style) is not module.css.AnonymousStyle:
            resolve(box, container)
            return
        if not bare:
            resolve(sample := SimpleNamespace(style=box.style), container)
            bare.update(item for item in vars(sample).items() if item[0] != "style")
        vars(box).update(bare)

    inline.resolve_percentages = resolved


def _logical_names(name_for: Callable[..., str] | None) -> list[str]:
    """As margin-inline-start, which sets the left margin or the right."""
    return [name_for(block="ttb", inline=way) for way in ("ltr", "rtl")] if name_for else []


def tracked_boxes(page: Any) -> dict[str, tuple[float, ...]]:
    """Where each tracked element is on a page, in pixels: what `Page.anchors` gives for an id."""
    found: dict[str, tuple[float, ...]] = {}
    waiting = [(page._page_box, None)]
    while waiting:
        box, matrix = waiting.pop()
        if own := box.transformation_matrix:
            matrix = own @ matrix if matrix else own
        name = box.element is not None and box.element.get(_NAME)
        if name and name not in found:
            x, y, width, height = box.hit_area()
            corners = [(x, y), (x + width, y + height)]
            xs, ys = zip(
                *(matrix.transform_point(*c) if matrix else c for c in corners), strict=True
            )
            found[name] = (min(xs), min(ys), max(xs), max(ys))
        waiting += ((child, matrix) for child in reversed(list(box.all_children())))
    return found
