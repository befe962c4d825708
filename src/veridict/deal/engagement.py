"""All that the user gave about the deal. It is stored, so a decision can be applied without it."""

from dataclasses import dataclass

from pydantic import ConfigDict, with_config

from veridict.deal.profile import DealProfile


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True, slots=True)
class GivenFile:
    name: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Engagement:
    """The profile, and the content of each file that it names."""

    profile: DealProfile
    playbook: GivenFile | None = None
    revenue: GivenFile | None = None
    template: GivenFile | None = None
    seller_list: GivenFile | None = None
