"""The obligations agent, as models answer for it."""

from veridict.analysis.agents.obligations.actors import EACH_PARTY
from veridict.analysis.agents.records import Agent, Obligation
from veridict.analysis.terms.patterns import pattern, plain
from veridict.llm.asking import Rejected, Rejection
from veridict.panel.agents.brief import Brief, Closed, Entry, Reply, by_figures, by_parties
from veridict.panel.agents.source import Source

_FIRST_PROMISE = pattern(r"""
    (?i)(?P<nobody>(?:^|, )(?:neither|no(?! later)|none|in no event|under no)\b[^,;]{0,80}?)?
    \b(?:shall|will|must|may|agrees?|undertakes?|covenants?)
    (?P<never>(?:,[^,;]{1,120},)? ?(?:not(?! (?:later|less|only)\b)|never|in no event|refrain))?\b
""")


class ObligationEntry(Entry):
    obligor: str
    obligation_description: str
    trigger_condition: str | None
    deadline: str | None
    consequences_of_breach: str | None

    def item(self, source: Source) -> Obligation:
        if _forbids(self.quote) and not _forbids(self.obligation_description):
            raise Rejected(Rejection.QUOTE_NOT_IN_SOURCE)
        obligors = source.parties([self.obligor])
        everyone = obligors == source.roles(EACH_PARTY)
        return Obligation(
            span=source.quote(self.quote),
            obligor=EACH_PARTY if everyone else " and ".join(obligors),
            obligation_description=self.obligation_description,
            trigger_condition=source.optional(self.trigger_condition),
            deadline=source.optional(self.deadline),
            consequences_of_breach=source.optional(self.consequences_of_breach),
        )


def _forbids(words: str) -> bool:
    promise = _FIRST_PROMISE.search(plain(words))
    return bool(promise and (promise["nobody"] or promise["never"]))


def _by_polarity(description: str, _: Source) -> str:
    """So a description that drops the "not" of a list's lead-in is outvoted, and never shown."""
    return "a prohibition" if _forbids(description) else "a duty to act"


OBLIGATIONS = Brief[Obligation](
    agent=Agent.OBLIGATIONS,
    stored_as="obligations",
    reply=Reply[ObligationEntry],
    closed=(
        Closed("obligation_description", _by_polarity),
        Closed("obligor", by_parties),
        Closed("deadline", by_figures),
    ),
    described_by="obligation_description",
    prose=("obligation_description",),
)
