import re

import pytest

from tests.support.deals import TARGET, contract
from tests.support.rooms import Texts
from veridict.cli.init import init
from veridict.deal.playbook import default_playbook_text
from veridict.deal.profile import DealProfile, read_profile
from veridict.errors import InputError
from veridict.results.assemble import review_json


@pytest.fixture
def path(tmp_path):
    return tmp_path / "deal.toml"


def test_a_new_profile_asks_for_its_target(path):
    init(out=path)
    with pytest.raises(InputError, match="target: should name"):
        read_profile(path)


def test_it_shows_every_key_with_an_example_that_works(path):
    init(out=path)
    text = re.sub(r"(?m)^# (?=\w+ = )", "", path.read_text("utf-8"))
    path.write_text(text.replace("target = []", 'target = "Heron"'), "utf-8")

    assert read_profile(path).model_fields_set == set(DealProfile.model_fields)


def test_the_target_is_filled_in_from_a_workspace(path, tmp_path):
    room = Texts({"a.txt": contract("None."), "b.txt": contract("None.", other="Tarn Ltd")})
    (tmp_path / "review.json").write_bytes(review_json(room.advised()))
    init(tmp_path, path)

    assert read_profile(path).target == (TARGET,)


def test_an_existing_file_is_left_as_it_is(path):
    path.write_text("mine")
    with pytest.raises(InputError, match="exists already"):
        init(out=path)
    assert path.read_text() == "mine"


def test_a_folder_that_is_no_workspace_is_named_and_nothing_is_written(path, tmp_path):
    with pytest.raises(InputError, match=r"has no review\.json"):
        init(tmp_path, path)
    assert not path.exists()


def test_the_default_playbook_can_be_written_out_to_edit(path):
    init(out=path, playbook=True)
    assert path.read_text("utf-8") == default_playbook_text()
