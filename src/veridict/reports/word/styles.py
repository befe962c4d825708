"""The styles that a paper needs, taken from the template where it has them."""

from collections.abc import Mapping
from importlib.resources import files

from docx.document import Document
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from lxml import etree


def house_styles() -> etree._Element:
    return parse_xml((files("veridict.reports.word") / "styles.xml").read_bytes())


def complete_styles(document: Document) -> Mapping[str, str]:
    """Adds the house styles that `document` lacks. Gives its id for each id in styles.xml.

    Styles are matched by name, since Word translates their ids: "heading 1" may be "Titre1".
    """
    styles = document.styles.element
    theirs = {_key(style): style.get(qn("w:styleId")) for style in styles.iter(qn("w:style"))}
    taken, ids = set(theirs.values()), {}
    for style in house_styles().findall(qn("w:style")):
        ours = style.get(qn("w:styleId"), "")
        if existing := theirs.get(_key(style)):
            ids[ours] = existing
            continue
        ids[ours] = f"{ours}Report" if ours in taken else ours
        style.set(qn("w:styleId"), ids[ours])
        for other in style.iter(qn("w:basedOn"), qn("w:next")):
            other.set(qn("w:val"), ids[other.get(qn("w:val"), "")])
        styles.append(style)
    return ids


def _key(style: etree._Element) -> tuple[str, str]:
    names = (name.get(qn("w:val"), "") for name in style.iter(qn("w:name")))
    return style.get(qn("w:type"), "paragraph"), "".join(names).casefold()
