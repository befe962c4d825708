"""What a standing worker process does first, so that no user's contract waits for it to load."""

from importlib import import_module

from veridict.documents.limits import Limits
from veridict.jobs.messages import Beat
from veridict.jobs.tasks import Source, Text, analyse_text, read_text

_CONTRACT = b"""SERVICES AGREEMENT

This Agreement is made on March 3, 2025 between A Inc. ("Customer") and B LLC ("Supplier").

1. Services. Supplier shall perform the services with reasonable skill and care.

2. Assignment. Neither party may assign this Agreement without the consent of the other party.

3. Governing Law. This Agreement shall be governed by the laws of the State of Delaware.
"""


def rehearse(beat: Beat) -> None:
    if isinstance(text := read_text(Source(_CONTRACT, "file.txt", Limits()), beat), Text):
        analyse_text(text.packed, beat)
    import_module("veridict.jobs.contract_tasks")
