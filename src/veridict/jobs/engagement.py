"""Reads a deal profile and the files that it names, before any work is done."""

from pathlib import Path

from veridict.deal.engagement import Engagement, GivenFile
from veridict.deal.profile import read_profile
from veridict.documents.limits import MEGABYTE
from veridict.errors import InputError

LARGEST_FILE = 50 * MEGABYTE


def read_engagement(path: Path) -> Engagement:
    profile = read_profile(path)

    def given(key: str, name: Path | None) -> GivenFile | None:
        if name is None:
            return None
        try:
            return given_file(path.parent / name.expanduser())
        except InputError as error:
            raise InputError(f"{path.name}: {key}: {error}") from None

    engagement = Engagement(
        profile,
        playbook=given("playbook", profile.playbook),
        revenue=given("revenue", profile.revenue),
        template=given("template", profile.template),
        seller_list=given("seller_list", profile.seller_list),
    )
    try_out(engagement)
    return engagement


def try_out(engagement: Engagement) -> None:
    """Each reader is loaded only if it has a file, so that an unchanged rerun stays quick."""
    if engagement.playbook:
        from veridict.deal.playbook import load_playbook

        load_playbook(engagement.playbook)
    if engagement.revenue:
        from veridict.deal.revenue.table import read_revenue

        read_revenue(engagement.revenue, engagement.profile.revenue_column)
    if engagement.seller_list:
        from veridict.deal.lists.seller_list import read_list

        read_list(engagement.seller_list)
    if engagement.template:
        from veridict.reports.word.template import from_template

        from_template(engagement.template)


def given_file(path: Path) -> GivenFile:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"{path} is over {LARGEST_FILE // MEGABYTE} MB.")
    return GivenFile(path.name, data)
