import struct
import subprocess
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest

from tests.support.emails import ole_file
from tests.support.word import definition, instance, item, level, word_parts
from tests.support.zips import zipped
from veridict.documents import libreoffice
from veridict.documents.errors import Unreadable, Unsupported
from veridict.documents.limits import Limits, ReadOptions
from veridict.documents.model import FlagKind
from veridict.documents.reading import read_document

needs_libreoffice = pytest.mark.skipif(not libreoffice.find_libreoffice(), reason="no LibreOffice")

RTF = rb"{\rtf1\ansi Vendor may {\strike not }assign for \'80118.\par}"
OPEN_DOCUMENT = "application/vnd.oasis.opendocument.text"
NAMESPACE = "urn:oasis:names:tc:opendocument:xmlns"


def odt(encryption=""):
    manifest = (
        f'<m:manifest xmlns:m="{NAMESPACE}:manifest:1.0">'
        f'<m:file-entry m:full-path="/" m:media-type="{OPEN_DOCUMENT}"/>'
        f'<m:file-entry m:full-path="content.xml" m:media-type="text/xml">{encryption}'
        "</m:file-entry></m:manifest>"
    )
    content = (
        f'<o:document-content xmlns:o="{NAMESPACE}:office:1.0" xmlns:t="{NAMESPACE}:text:1.0">'
        "<o:body><o:text><t:p>Fees are due.</t:p></o:text></o:body></o:document-content>"
    )
    parts = {"mimetype": OPEN_DOCUMENT, "content.xml": content, "META-INF/manifest.xml": manifest}
    return zipped(parts, method=0)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


@needs_libreoffice
def test_files_are_converted_side_by_side_and_leave_nothing_behind(scratch):
    with ThreadPoolExecutor() as pool:
        rich, open_document = pool.map(read_document, [RTF, odt()], ["a", "b"])
    assert (rich.format, rich.text) == ("rtf", "Vendor may assign for €118.")
    assert rich.has_flag(FlagKind.MARKUP)
    assert (open_document.format, open_document.text) == ("odt", "Fees are due.")
    assert list(scratch.iterdir()) == []


@needs_libreoffice
def test_an_old_word_file_keeps_its_automatic_numbers(tmp_path):
    numbering = definition(level(0, "%1.", start=5), level(1, "%1.%2")) + instance()
    source = tmp_path / "a.docx"
    docx.Document().save(source)
    with zipfile.ZipFile(source) as blank:
        parts = {name: blank.read(name) for name in blank.namelist()}
    ours = word_parts(item("Fees"), item("Pay.", 1), numbering=numbering)
    parts |= {name: ours[name] for name in ("word/document.xml", "word/numbering.xml")}
    source.write_bytes(zipped(parts))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [libreoffice.find_libreoffice(), profile, "--headless", "--convert-to", "doc", source]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    document = read_document((tmp_path / "a.doc").read_bytes(), "upload")

    assert (document.format, document.text) == ("doc", "5. Fees\n5.1 Pay.")


@needs_libreoffice
def test_a_conversion_that_takes_too_long_is_stopped_and_may_be_tried_again(scratch):
    with pytest.raises(Unreadable, match="did not finish") as refusal:
        read_document(RTF, "a.rtf", ReadOptions(Limits(page_seconds=0.001)))
    assert refusal.value.transient


def test_without_libreoffice_the_reason_says_to_install_it(monkeypatch):
    monkeypatch.setattr(libreoffice, "find_libreoffice", lambda: None)
    with pytest.raises(Unsupported, match="needs LibreOffice"):
        read_document(RTF, "a.rtf")


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (ole_file({"WordDocument": struct.pack("<2xH6xH", 0xC1, 0x100)}), "password"),
        (odt("<m:encryption-data/>"), "password"),
        (RTF[:-12], "cut short"),
    ],
    ids=["locked doc", "locked odt", "half an rtf"],
)
def test_locked_and_cut_files_are_refused_before_conversion(data, reason):
    with pytest.raises(Unreadable, match=reason):
        read_document(data, "a")
