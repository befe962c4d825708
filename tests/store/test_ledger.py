import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.asking import GOOD, SUBJECT, ask, outcomes
from tests.support.model_server import ModelServer, hang
from veridict.llm.caller import LiveCaller
from veridict.llm.disclosure import disclosures
from veridict.llm.ledger import MemoryLedger
from veridict.results.assemble import RoomFile
from veridict.store.store import Store

TWIN = replace(SUBJECT, document_id="twin")
THREE_DRAWS = """
import pathlib, sys
from tests.support.asking import ask
from veridict.llm.caller import LiveCaller
from veridict.llm.models import Model
from veridict.store.store import Store

model = Model.parse(sys.argv[1])
caller = LiveCaller([model], Store.in_folder(pathlib.Path(sys.argv[2])).only_matter().ledger)
for vote in range(3):
    ask(caller, model, vote)
"""


@pytest.fixture
def server():
    with ModelServer(GOOD) as server:
        yield server


def votes(server, ledger, draws=1, subject=SUBJECT):
    model = server.model(input_price=1, output_price=1)
    with LiveCaller([model], ledger) as caller:
        return [ask(caller, model, vote, subject=subject, temperature=0.5) for vote in range(draws)]


def keep_only(matter, *document_ids):
    matter.set_room([RoomFile(f"{name}.txt", document_id=name) for name in document_ids], [])
    matter.forget_removed()


def holds_the_reply(folder):
    return any(b"Boathouse" in path.read_bytes() for path in folder.glob("store.db*"))


@pytest.mark.parametrize("key", [None, b"k" * 32], ids=["plain", "sealed"])
def test_a_call_comes_back_whole_and_its_reply_goes_through_the_seal(server, tmp_path, key):
    bought = MemoryLedger()
    votes(server, bought)
    (call,) = bought.calls()
    recorded = bought.find(call.key, "lease")
    with Store.in_folder(tmp_path, key) as store:
        store.only_matter().ledger.save(call, recorded.reply)
    with Store.in_folder(tmp_path, key) as store:
        ledger = store.only_matter().ledger
        assert (ledger.calls(), ledger.find(call.key, "lease")) == ([call], recorded)
    assert holds_the_reply(tmp_path) == (key is None)


def test_a_matter_neither_sees_nor_erases_the_replies_of_another(server, tmp_path):
    with Store.in_folder(tmp_path) as store:
        ours, theirs = store.create_matter(), store.create_matter()
        votes(server, ours.ledger)
        votes(server, theirs.ledger)
        keep_only(theirs)
        votes(server, ours.ledger)
        assert (len(server.requests), len(ours.ledger.calls())) == (2, 1)


def test_a_removed_document_leaves_no_text_but_what_was_sent_is_still_known(server, tmp_path):
    with Store.in_folder(tmp_path) as store:
        matter = store.only_matter()
        votes(server, matter.ledger, 3)
        votes(server, matter.ledger, 3, TWIN)
        before = disclosures(matter.ledger.calls())
        keep_only(matter, "another")
        assert disclosures(matter.ledger.calls()) == before
        assert [call.key for call in matter.ledger.calls()] == [None] * 3
    assert not holds_the_reply(tmp_path)


def test_documents_with_the_same_words_share_a_reply_that_outlasts_either(server, tmp_path):
    with Store.in_folder(tmp_path) as store:
        matter = store.only_matter()
        votes(server, matter.ledger)
        votes(server, matter.ledger, subject=TWIN)
        keep_only(matter, "twin")
        assert votes(server, matter.ledger, subject=TWIN) == ["barred"]
        assert len(server.requests) == len(matter.ledger.calls()) == 1


def test_after_a_kill_only_the_missing_reply_is_bought(server, tmp_path):
    server.script(GOOD, GOOD, hang())
    command = [sys.executable, "-c", THREE_DRAWS, server.spec(), tmp_path]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2]) as process:
        try:
            server.wait_for(3)
        finally:
            process.kill()
    model = server.model()
    with Store.in_folder(tmp_path) as store:
        ledger = store.only_matter().ledger
        with LiveCaller([model], ledger) as caller:
            assert [ask(caller, model, vote) for vote in range(3)] == ["barred"] * 3
        assert outcomes(ledger) == ["accepted", "accepted", "interrupted", "accepted"]
    assert len(server.requests) == 4
