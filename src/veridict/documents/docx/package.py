"""The zip of XML parts that a Word file is, opened with care."""

import io
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias
from urllib.parse import unquote

from lxml import etree

from veridict.documents.archives import Allowance, open_zip, read_member
from veridict.documents.errors import Unreadable
from veridict.documents.limits import Limits
from veridict.documents.paragraphs import check_length

Element: TypeAlias = etree._Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

DAMAGED = "The Word file is damaged. Open it in Word and save it again, or ask for a new copy."

_STRICT = "{http://purl.oclc.org/ooxml/"
_TRANSITIONAL = {
    f"{_STRICT}wordprocessingml/main}}": W,
    f"{_STRICT}officeDocument/relationships}}": R,
}
_INTEGER = re.compile(r"-?\d{1,15}")
_XML_BYTES_PER_CHARACTER = 8


@dataclass(frozen=True, slots=True)
class Relationship:
    kind: str
    part: str | None
    """None for a target outside the file, which is never fetched."""


class Package:
    def __init__(self, data: bytes, limits: Limits) -> None:
        self._archive = open_zip(io.BytesIO(data))
        self._allowance = Allowance.for_archive(len(data), limits)
        members = self._archive.infolist()
        self._members = {member.filename.replace("\\", "/").lower(): member for member in members}

    def read(self, part: str | None) -> bytes:
        if part is None or part.lower() not in self._members:
            raise Unreadable(DAMAGED)
        return read_member(self._archive, self._members[part.lower()], self._allowance)

    def xml(self, part: str | None) -> Element | None:
        """The part's root, under the usual namespaces also in a "strict" file. None if absent."""
        if part is None or part.lower() not in self._members:
            return None
        size = self._members[part.lower()].file_size
        check_length(size // _XML_BYTES_PER_CHARACTER, self._allowance.limits)
        parser = etree.XMLParser(
            resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            root = etree.fromstring(self.read(part), parser)
        except etree.XMLSyntaxError:
            raise Unreadable(DAMAGED) from None
        if root.getroottree().docinfo.doctype:  # type: ignore[union-attr]
            raise Unreadable(DAMAGED)  # Word writes no DTD, and its entities could stand for text.
        if root.tag.startswith(_STRICT):
            _make_transitional(root)
        return root

    def relationships(self, part: str) -> dict[str, Relationship]:
        """What a part refers to, by id. The empty name stands for the package itself."""
        folder, name = posixpath.split(part)
        found = {}
        for link in children(self.xml(posixpath.join(folder, "_rels", f"{name}.rels"))):
            target = posixpath.join("/", folder, unquote(link.get("Target", "")).replace("\\", "/"))
            inside = link.get("TargetMode") != "External"
            found[link.get("Id", "")] = Relationship(
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(target).lstrip("/") if inside else None,
            )
        return found


def children(element: Element | None, tag: str | None = None) -> Iterator[Element]:
    return iter(()) if element is None else element.iterchildren(tag and W + tag)


def child(element: Element | None, tag: str) -> Element | None:
    return next(children(element, tag), None)


def value(element: Element | None, tag: str, attribute: str = "val") -> str | None:
    found = child(element, tag)
    return None if found is None else found.get(W + attribute)


def integer(text: str | None) -> int | None:
    return int(text) if text and _INTEGER.fullmatch(text) else None


def is_on(switch: Element | None) -> bool:
    """A switch that is present is on, unless its value says otherwise."""
    return switch is not None and switch.get(W + "val") not in ("0", "false", "off", "none")


def local_name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _make_transitional(root: Element) -> None:
    def rename(name: str) -> str:
        namespace, brace, local = name.rpartition("}")
        return _TRANSITIONAL.get(namespace + brace, namespace + brace) + local

    for element in root.iter():
        element.tag = rename(element.tag)
        for name, text in element.items():
            element.set(rename(str(name)), text)
