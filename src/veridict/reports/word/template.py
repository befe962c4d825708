"""An empty Word document: in the house style, or with a firm's styles, headers and page."""

from io import BytesIO
from zipfile import BadZipFile, ZipFile

import docx
from docx.document import Document
from docx.enum.section import WD_ORIENT
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.oxml import serialize_part_xml
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml
from docx.shared import Inches, Length, Mm

from veridict.deal.engagement import GivenFile
from veridict.errors import InputError
from veridict.reports.word.styles import house_styles

_TYPES = "[Content_Types].xml"
_TEMPLATE_TYPE = CONTENT_TYPE.WML_DOCUMENT_MAIN.replace("document.main", "template.main")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_MOST_BYTES = 100 * 2**20
_RESAVE = "Save it in Word as a plain .docx or .dotx."


def blank_document() -> Document:
    document = docx.Document()
    document.styles.element[:] = list(house_styles())
    for mode in document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = Mm(20)
    page.top_margin = page.bottom_margin = Mm(23)
    _empty(document)
    return document


def turn_sideways(document: Document) -> None:
    page = document.sections[-1]
    if page.page_width and page.page_height and page.page_width < page.page_height:
        page.orientation = WD_ORIENT.LANDSCAPE
        page.page_width, page.page_height = page.page_height, page.page_width


def text_width(document: Document) -> int:
    """Between the margins, in twips."""
    page = document.sections[0]
    margins = (page.left_margin, page.right_margin)
    taken = sum(Inches(1) if margin is None else margin for margin in margins) + (page.gutter or 0)
    return int(Length((page.page_width or Inches(8.5)) - taken).twips)


def from_template(template: GivenFile) -> Document:
    """Raises `InputError`, naming the file and the cause."""
    try:
        document = docx.Document(_as_document(template.data))
        _empty(document)
        if text_width(document) < Inches(3).twips:
            raise _Unusable("its page is too narrow between the margins")
        return document
    except _Unusable as error:
        cause = str(error)
    except BadZipFile:
        cause = "it is not a Word file, or is damaged"
    # python-docx passes on whatever its zip and XML readers raise.
    except Exception:
        cause = "it is not a Word document in the usual format, or is damaged"
    raise InputError(f"Cannot use {template.name} as the Word template: {cause}. {_RESAVE}")


class _Unusable(Exception):
    pass


def _as_document(data: bytes) -> BytesIO:
    """A .dotx differs from a .docx by one content type, which python-docx refuses."""
    if data.startswith(_COMPOUND_FILE):
        raise _Unusable("it has a password, or is in the old .doc format")
    output = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(output, "w") as copy:
        if sum(member.file_size for member in source.infolist()) > _MOST_BYTES:
            raise _Unusable(f"it unpacks to more than {_MOST_BYTES // 2**20} MB")
        types = source.read(_TYPES)
        if b"macroEnabled" in types and b"vnd.ms-word." in types:
            raise _Unusable("it may hold macros, which should not be sent to a client")
        main = CONTENT_TYPE.WML_DOCUMENT_MAIN.encode()
        copy.writestr(_TYPES, types.replace(_TEMPLATE_TYPE.encode(), main))
        for name in sorted(set(source.namelist()) - {_TYPES}):
            copy.writestr(name, source.read(name))
    return output


def _empty(document: Document) -> None:
    """A template is often another client's report, so its text must not stay behind."""
    body = document.element.body
    last = body.get_or_add_sectPr()
    for reference in reversed(body.xpath(".//w:headerReference | .//w:footerReference")):
        # A section with no header of its own shows that of the section before it.
        kind = reference.get(qn("w:type"))
        if all(own.get(qn("w:type")) != kind for own in last.findall(reference.tag)):
            last.insert(0, reference)
    unused = set(body.xpath(".//@r:*")) - set(last.xpath(".//@r:*"))
    body[:] = [last]
    for id, relation in list(document.part.rels.items()):
        if id in unused or "/comments" in relation.reltype or relation.reltype.endswith("/people"):
            del document.part.rels[id]
        elif relation.reltype in (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES):
            notes = parse_xml(relation.target_part.blob)
            notes[:] = [note for note in notes if note.get(qn("w:type"), "normal") != "normal"]
            relation.target_part._blob = serialize_part_xml(notes)
    package = document.part.package
    for id, relation in list(package.rels.items()):
        if relation.reltype in (RELATIONSHIP_TYPE.THUMBNAIL, RELATIONSHIP_TYPE.EXTENDED_PROPERTIES):
            del package.rels[id]
    document.core_properties._element[:] = []
