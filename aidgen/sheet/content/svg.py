"""An SVG as it may travel: only its drawing, which must be whole in itself and cheap to draw."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers import expat

MAX_SVG_BYTES = 5_000_000
MAX_SHAPES = 20_000
MAX_SVG_DEPTH = 50
MAX_ENTITY = 100  # Illustrator names its namespaces with short entities

_URL = re.compile(r"""url\(\s*["']?([^"')]*)""", re.I)
_CLASSES = re.compile(r"\s*\.[\w-]+\s*(?:,\s*\.[\w-]+\s*)*")
_SVG, _XLINK, _XML, _XHTML = (
    f"http://www.w3.org/{name}"
    for name in ("2000/svg", "1999/xlink", "XML/1998/namespace", "1999/xhtml")
)
_UNDRAWN = ("metadata", "title", "desc", "script")
# Notes for an editor or a script. In `content`, draw.io keeps the whole source of a diagram.
_NOTES = re.compile(rf"content$|data-|aria-|on|\{{(?!{_XLINK}\}}href|{_XML}\}}(?:space|lang))")
_EMBEDDED = re.compile(r"""(?i)data:image/[^"')]*""")
_COSTLY = f"it has more than {MAX_SHAPES:,} shapes, once its copies are counted"
_DEEP = f"its parts refer to themselves, or are nested more than {MAX_SVG_DEPTH} deep"


class Outside(ValueError):
    """The picture names a file or an address."""


def clean_svg(data: bytes, clean_embedded: Callable[[str], str]) -> tuple[bytes, float, float]:
    """Its drawing, width and height. Raises `ValueError` with the reason why it may not be drawn.

    `clean_embedded` gives the data URL to put in place of each picture's within it.
    """
    if len(data) > MAX_SVG_BYTES:
        raise ValueError(f"it is larger than {MAX_SVG_BYTES // 1_000_000} MB")
    _scan(data)
    root = ElementTree.fromstring(data)  # which leaves out comments and the document's type
    _strip(root)
    for element in root.iter():
        for address in _addresses(element):
            if address and not address.startswith(("#", "data:")):
                raise Outside(address)
        # The renderer writes out each repeat, and a short one repeats without end.
        if element.get("spreadMethod", "pad") != "pad":
            raise ValueError("it has a gradient that repeats")
    _Drawing(root).cost(root, 0)
    sizes = root.get("viewBox", "").replace(",", " ").split()[2:] or [
        root.get(side, "").rstrip("ceimnptx") for side in ("width", "height")
    ]
    number = r"\d{0,9}\.?\d{1,20}(?:[eE][+-]?0?\d)?"
    if len(sizes) != 2 or not all(re.fullmatch(number, s) and float(s) for s in sizes):
        raise ValueError("it has no viewBox, nor a width and a height")
    for element in root.iter():
        _replace_pictures(element, clean_embedded)
    root.set("xmlns", _SVG)
    return ElementTree.tostring(root, "utf-8"), float(sizes[0]), float(sizes[1])


def _strip(root: Element) -> None:
    """Take out what is not drawn: its author, an editor's paths, the names of its layers."""
    for element in root.iter():
        element.tag = element.tag.removeprefix(f"{{{_SVG}}}")
        element[:] = _drawn_children(element)
        if element.tag == "style":
            element.text = re.sub(r"(?s)/\*.*?(?:\*/|$)", "", element.text or "")
    css = " ".join(style.text or "" for style in root.iter("style"))
    selected = set(re.findall(r"\[\s*([\w-]+)", css))
    addresses = (unquote(address) for element in root.iter() for address in _addresses(element))
    used = {*re.findall(r"#([\w-]+)", css), *(address[1:] for address in addresses)}
    for element in root.iter():
        for name, value in list(element.attrib.items()):
            is_link = element.tag == "a" and name.endswith("href")
            is_idle = name == "id" and value not in used
            if (is_link or is_idle or _NOTES.match(name)) and name not in selected:
                del element.attrib[name]


def _drawn_children(element: Element) -> list[Element]:
    kept: list[Element] = []
    for child in element:
        if _tag(child) not in _UNDRAWN and child.tag.rpartition("}")[0][1:] in ("", _SVG, _XHTML):
            kept.append(child)
        elif kept:  # lettering may go on after it
            kept[-1].tail = (kept[-1].tail or "") + (child.tail or "")
        else:
            element.text = (element.text or "") + (child.tail or "")
    return kept


def _replace_pictures(element: Element, clean: Callable[[str], str]) -> None:
    def within(css: str) -> str:
        return _EMBEDDED.sub(lambda match: clean(match[0]), css)

    for name, value in element.attrib.items():
        is_source = name.rpartition("}")[2] == "href" and value.strip().startswith("data:")
        element.set(name, clean(value.strip()) if is_source else within(value))
    if element.tag == "style":
        element.text = within(element.text or "")


def _scan(data: bytes) -> None:
    """Refuse what would be costly even to read into a tree."""
    if data.count(b"<") > 3 * MAX_SHAPES:
        raise ValueError(_COSTLY)

    def entity(_name: str, _parameter: bool, value: str | None, *_: object) -> None:
        if value is None or len(value) > MAX_ENTITY or re.search("[&<%]", value):
            raise ValueError("it defines an XML entity that is more than a short text")

    parser = expat.ParserCreate()
    parser.EntityDeclHandler = entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as fault:
        raise ValueError(f"its XML is broken at line {fault.lineno}") from None


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _addresses(element: Element) -> Iterator[str]:
    for name, value in element.attrib.items():
        if name.rpartition("}")[2] == "href":
            yield value.strip()
        else:
            yield from _urls(value)
    if _tag(element) == "style":
        sheet = "".join(element.itertext())
        yield from _urls(sheet)
        yield from re.findall(r"(?i)@import[^;]{0,200}", sheet)


def _urls(css: str) -> list[str]:
    return [url.strip() for url in _URL.findall(css)]


class _Drawing:
    """Counts the shapes that would be drawn, with each copy, pattern, mask and marker."""

    def __init__(self, root: Element) -> None:
        self.named: dict[str, list[Element]] = {}
        self.styled: dict[str, set[str]] = {}  # what each class refers to; under "", any shape
        self.known: dict[Element, tuple[int, int]] = {}
        for element in root.iter():
            self.named.setdefault(element.get("id", ""), []).append(element)
            for rule in "".join(element.itertext()).split("}") if _tag(element) == "style" else ():
                selector, _, body = rule.partition("{")
                names = re.findall(r"[\w-]+", selector) if _CLASSES.fullmatch(selector) else [""]
                for name in names:
                    self.styled.setdefault(name, set()).update(_urls(body))
        self.named.pop("", None)
        self.definitions = {part for e in self._targets(self.styled.get("")) for part in e.iter()}

    def cost(self, element: Element, depth: int) -> tuple[int, int]:
        """Its shapes, and their corners, at each of which a marker may be drawn."""
        if depth > MAX_SVG_DEPTH:
            raise ValueError(_DEEP)
        if element not in self.known:
            parts = [self.cost(child, depth + 1) for child in element]
            shapes = own = 1 + sum(part[0] for part in parts)
            outline = len(element.get("d", "") + element.get("points", ""))
            corners = 1 + outline // 4 + sum(part[1] for part in parts)
            for target in self._references(element):
                if _tag(target).endswith("Gradient"):
                    continue
                # A fill or a marker is inherited by each shape within; a clip is drawn once.
                times = {"marker": corners, "pattern": own}.get(_tag(target), 1)
                more, more_corners = self.cost(target, depth + 1)
                shapes, corners = shapes + times * more, corners + more_corners
            if shapes > MAX_SHAPES or corners > MAX_SVG_BYTES // 4:
                raise ValueError(_COSTLY)
            self.known[element] = shapes, corners
        return self.known[element]

    def _references(self, element: Element) -> list[Element]:
        classes = element.get("class", "").split()
        if len(element) == 0 and element not in self.definitions:
            classes.append("")
        urls = {url for name in classes for url in self.styled.get(name, ())}
        return self._targets(urls.union(_addresses(element)))

    def _targets(self, urls: set[str] | None) -> list[Element]:
        names = sorted(unquote(url[1:]) for url in urls or () if url.startswith("#"))
        return [target for name in names for target in self.named.get(name, ())]
