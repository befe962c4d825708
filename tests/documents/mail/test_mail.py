import io

import pytest
from compressed_rtf import compress
from PIL import Image

from tests.support.emails import message, ole_file, outlook_message
from veridict.documents.errors import NotADocument, Unreadable
from veridict.documents.model import FlagKind
from veridict.documents.reading import read_document
from veridict.documents.room import walk

WAIVER = "We waive the consent right in Section 9."
CONTRACT = b"Supplier shall deliver."


def eml(*args, **kwargs):
    return message(*args, **kwargs).as_bytes()


def msg(*args, **kwargs):
    return ole_file(outlook_message(*args, **kwargs))


def picture(width, height):
    Image.new("1", (width, height)).save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def text(entry):
    return read_document(entry.data, entry.path).text


@pytest.fixture
def entries(tmp_path):
    def entries(data):
        (tmp_path / "mail").write_bytes(data)
        return {entry.path: entry for entry in walk([tmp_path])}

    return entries


@pytest.mark.parametrize("saved", [eml, msg])
class TestEitherFormat:
    def test_a_message_without_attachments_is_a_document(self, entries, saved):
        (entry,) = entries(saved(WAIVER)).values()
        assert text(entry).endswith(f"Subject: Supply contract\n{WAIVER}")

    def test_attachments_continue_the_path_and_a_cover_note_adds_nothing(self, entries, saved):
        found = entries(saved("Signed copy attached.", {"Contrat signé.txt": CONTRACT}))
        assert list(found) == ["mail", "mail/Contrat signé.txt"]
        assert found["mail"].container
        assert found["mail/Contrat signé.txt"].data == CONTRACT

    @pytest.mark.parametrize(
        "body",
        [
            WAIVER,
            "See attached. We hereby terminate.",
            "You may go ahead with the sale.",
            "See attached. We are ending it.",
            "Attached: now $40 a unit.",
        ],
    )
    def test_a_message_that_says_something_is_a_member(self, entries, saved, body):
        assert text(entries(saved(body, {"a.txt": CONTRACT}))["mail/message.txt"]).endswith(body)

    def test_a_logo_does_not_make_a_message_a_container(self, entries, saved):
        (entry,) = entries(saved(WAIVER, {"image001.png": picture(180, 60)})).values()
        assert WAIVER in text(entry)

    def test_a_logo_is_set_aside_and_a_pasted_page_is_not(self, entries, saved):
        pictures = {"image001.png": picture(180, 60), "image002.png": picture(900, 1200)}
        found = entries(saved(attachments=pictures))
        assert isinstance(found["mail/image001.png"].error, NotADocument)
        assert found["mail/image002.png"].data == pictures["image002.png"]

    def test_an_attachments_name_cannot_leave_the_message(self, entries, saved):
        found = entries(saved(attachments={"..\\..\\a.txt": CONTRACT}))
        assert list(found) == ["mail", "mail/a.txt"]

    def test_a_message_cut_short_is_not_clean(self, entries, saved):
        found = entries(saved(attachments={"a.txt": CONTRACT * 500})[:-3000])
        (error,) = (entry.error for entry in found.values() if entry.error)
        assert isinstance(error, Unreadable)
        assert "cut short" in str(error)


def test_forwarded_messages_are_opened(entries):
    forwarded = {"deal.eml": message(attachments={"a.txt": CONTRACT}), "ok.eml": message(WAIVER)}
    found = entries(eml(attachments=forwarded))
    assert found["mail/deal.eml/a.txt"].data == CONTRACT
    assert text(found["mail/ok.eml"]).endswith(WAIVER)


def test_messages_embedded_by_outlook_are_opened(entries):
    inner = outlook_message(WAIVER, {"a.txt": CONTRACT}, embedded=True)
    found = entries(msg(attachments={"RE: deal": inner}))
    assert found["mail/RE: deal.msg/a.txt"].data == CONTRACT
    assert "Date: Thu, 01 Jan 2026" in text(found["mail/RE: deal.msg/message.txt"])


def test_a_body_kept_only_as_compressed_rtf_is_read():
    rtf = compress(rb"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Arial;}}We waive \'80118.\par}")
    document = read_document(msg("", streams={"__substg1.0_10090102": rtf}), "a.msg")
    assert document.text.endswith("\nWe waive €118.")


def test_text_struck_out_in_an_html_message_is_not_live():
    mail = message("You may not assign.", subject="Résiliation")
    mail.add_alternative("<p>You may <s>not</s> assign.</p>", subtype="html")
    document = read_document(mail.as_bytes(), "a.eml")
    assert document.text.endswith("Subject: Résiliation\nYou may assign.")
    assert document.has_flag(FlagKind.MARKUP)


def test_a_quoted_reply_is_read_without_its_marks():
    body = "Agreed.\n\n> We ask you to waive the\n> consent right."
    assert read_document(eml(body), "a.eml").text.endswith("We ask you to waive the consent right.")


def test_an_encrypted_message_is_unreadable(entries):
    found = entries(b"MIME-Version: 1.0\nContent-Type: application/pkcs7-mime\n\nAAAA")
    assert "encrypted" in str(found["mail"].error)
