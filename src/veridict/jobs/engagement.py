"""Reads a deal profile and the files that it names, before any work is done."""

from pathlib import Path

from veridict.deal.engagement import Engagement, GivenFile
from veridict.deal.playbook import load_playbook
from veridict.deal.profile import read_profile
from veridict.documents.limits import MEGABYTE
from veridict.errors import InputError

_LARGEST = 50 * MEGABYTE


def read_engagement(path: Path) -> Engagement:
    profile = read_profile(path)

    def given(key: str, name: Path | None) -> GivenFile | None:
        if name is None:
            return None
        try:
            with (path.parent / name.expanduser()).open("rb") as file:
                data = file.read(_LARGEST + 1)
        except OSError as error:
            raise InputError(f"{path.name}: {key}: {name}: {error.strerror}.") from None
        if len(data) > _LARGEST:
            raise InputError(f"{path.name}: {key}: {name} is over {_LARGEST // MEGABYTE} MB.")
        return GivenFile(name.name, data)

    engagement = Engagement(
        profile,
        playbook=given("playbook", profile.playbook),
        revenue=given("revenue", profile.revenue),
        template=given("template", profile.template),
        seller_list=given("seller_list", profile.seller_list),
    )
    load_playbook(engagement.playbook)
    return engagement
