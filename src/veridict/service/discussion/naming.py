"""A subject's name, as a lawyer would say it."""

from veridict.deal.decisions.records import Topic
from veridict.deal.decisions.wording import provision_name
from veridict.reports.wording import term_name
from veridict.results.deal import RedFlag
from veridict.service.board.details import Setting
from veridict.service.board.subjects import Held, Subject


def name_of(subject: Subject, thing: Held | None, setting: Setting) -> str:
    """With no `thing`, a flag is named by its key."""
    key = subject.key or ""
    match subject.topic:
        case Topic.CELL | Topic.IN_FORCE:
            return provision_name(key)
        case Topic.ACTION:
            return "Result for this deal"
        case Topic.FAMILY:
            return "Where the document belongs"
        case Topic.FLAG:
            return thing.title if isinstance(thing, RedFlag) else term_name(key)
        case Topic.COLUMN:
            return next((c.name for c in setting.columns if c.key == key), term_name(key))
