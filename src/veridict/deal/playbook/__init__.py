"""What counts as an issue, how grave it is and what to do: ours, under the user's changes."""

from veridict.deal.playbook.loading import default_playbook_text, load_playbook
from veridict.deal.playbook.model import AREAS, Playbook

__all__ = ["AREAS", "Playbook", "default_playbook_text", "load_playbook"]
