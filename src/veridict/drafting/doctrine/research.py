"""The authority for and against each issue: what the packs name, and what a search finds."""

from collections.abc import Iterator, Sequence

from veridict.drafting.authorities.citations import citations_in
from veridict.drafting.authorities.desk import Desk
from veridict.drafting.doctrine.limitation import limitation_of
from veridict.drafting.doctrine.setting import LIMITATIONS, Setting
from veridict.drafting.intake.places import places
from veridict.drafting.packs.claim import Rule
from veridict.drafting.packs.loading import Packs
from veridict.drafting.records.authorities import Authority, Found, Origin
from veridict.drafting.records.brief import Brief
from veridict.drafting.records.common import Provenance, Unresolved
from veridict.drafting.records.doctrine import Framing, Issue, Research
from veridict.drafting.records.facts import CaseFile
from veridict.drafting.writing.phrases import listed

LEAD = "lead"
"""The relevance of a search hit."""
_LEADS_A_SEARCH = 2
_HELP_ONLY_A_CLAIMANT = ("remedies", "interest", "fees", "punitive", "presumption")


def research_issues(
    brief: Brief, case: CaseFile, framing: Framing, packs: Packs, desk: Desk
) -> Research:
    """Only a pack's own search terms are given to the desk, never a name or a fact."""
    setting = Setting(brief, case, packs)
    rules = list(_rules(setting, framing.issues))
    desk.look_up([rule.cite for _, rule in rules])
    named = [_authority(setting, desk, key, rule) for key, rule in rules]
    authorities = list({(a.issue, a.cite, a.holding): a for a in named}.values())
    searches = []
    for issue in framing.issues:
        searches.append(_pack_search(issue, authorities, setting))
        for terms, contrary in _terms(setting, issue):
            leads = _leads(setting, desk, issue, terms, contrary)
            known = {cited.key for each in authorities for cited in citations_in(each.cite)}
            authorities += [
                lead
                for lead in leads
                if known.isdisjoint(cited.key for cited in citations_in(lead.cite))
            ]
            searches.append(_recorded(issue, terms, contrary, leads, desk))
    return Research(
        authorities=tuple(authorities),
        searches=tuple(searches),
        provenance=Provenance(
            tools_used=("claim packs", *desk.places),
            citations_considered=tuple(dict.fromkeys(a.cite for a in authorities)),
        ),
        unresolved=tuple(_doubts(authorities, desk)) if framing.issues else (),
    )


def _rules(setting: Setting, issues: Sequence[Issue]) -> Iterator[tuple[str, Rule]]:
    """Each with the key of its issue. Of the rules on time, only those that were applied."""
    for issue in issues:
        if issue.key != LIMITATIONS:
            yield from ((issue.key, rule) for rule in setting.rules_of(issue.key, issue.variant))
    for issue in issues:
        if limitation := limitation_of(setting, issue):
            yield LIMITATIONS, Rule(cite=limitation.cite, rule=limitation.rule, on="period")
            said = " ".join((*limitation.points, limitation.summary))
            for rule in setting.rules_of(LIMITATIONS, issue.variant):
                if rule.on in ("accrual", "commencement") or rule.rule in said:
                    yield LIMITATIONS, rule
            if limitation.last_day != limitation.expires and (days := setting.limitation_calendar):
                yield LIMITATIONS, Rule(cite=days.cite, rule=days.rule, on="last_day")


def _authority(setting: Setting, desk: Desk, key: str, rule: Rule) -> Authority:
    if _is_ours(setting, key):
        contrary = rule.contrary
    else:
        contrary = not rule.contrary and rule.on in (*_HELP_ONLY_A_CLAIMANT, "shortening")
    return Authority(
        cite=rule.cite,
        holding=rule.rule,
        relevance=rule.on,
        origin=Origin.PACK,
        issue=key,
        contrary=contrary,
        controlling=not contrary,
        state=desk.state_of(rule.cite),
    )


def _is_ours(setting: Setting, key: str) -> bool:
    """Whether it is the client who would assert that claim or defence."""
    return setting.packs.claims[key].is_defence == setting.defends


def _terms(setting: Setting, issue: Issue) -> Iterator[tuple[str, bool]]:
    """Each with whether what it finds would be contrary to the client."""
    claim, is_ours = setting.packs.claims[issue.key], _is_ours(setting, issue.key)
    yield from ((terms, not is_ours) for terms in claim.searches.supporting or (claim.title,))
    for terms in claim.searches.contrary or (f"defense to {claim.title.lower()}",):
        yield terms, is_ours


def _leads(
    setting: Setting, desk: Desk, issue: Issue, terms: str, contrary: bool
) -> list[Authority]:
    state = setting.periods_of if issue.key == LIMITATIONS else setting.law
    jurisdiction = state if state in places().states else None
    return [
        Authority(
            cite=hit.cite,
            holding=hit.words,
            relevance=LEAD,
            origin=hit.origin,
            issue=issue.key,
            contrary=contrary,
            state=hit.state,
        )
        for hit in desk.search(terms, limit=_LEADS_A_SEARCH, jurisdiction=jurisdiction)
        if hit.words
    ]


def _pack_search(issue: Issue, authorities: Sequence[Authority], setting: Setting) -> str:
    ours = [a for a in authorities if a.issue == issue.key and a.origin is Origin.PACK]
    contrary = sum(authority.contrary for authority in ours)
    found = f"{len(ours) - contrary} controlling and {contrary} contrary" if ours else "none found"
    return f"{issue.title}, in the packs for {setting.law or 'general law'}: {found}."


def _recorded(
    issue: Issue, terms: str, contrary: bool, leads: Sequence[Authority], desk: Desk
) -> str:
    sought = f"{issue.title}, {'contrary' if contrary else 'supporting'} authority ({terms})"
    if not desk.places:
        return f"{sought}: not searched, as no authorities are at hand."
    cites = "; ".join(dict.fromkeys(lead.cite for lead in leads))
    result = f"leads to read: {cites}" if leads else "none found"
    return f"{sought}: searched {listed(desk.places)}, {result}."


def _doubts(authorities: Sequence[Authority], desk: Desk) -> Iterator[Unresolved]:
    yield from (Unresolved(text=lapse) for lapse in desk.lapses)
    if not desk.places:
        yield Unresolved(
            text="No authority was searched beyond the packs, as Veridict was given no folder of "
            "authorities and no CourtListener token."
        )
    for cite in dict.fromkeys(a.cite for a in authorities if a.state.found is Found.MISMATCH):
        yield Unresolved(text=f"A pack cites {cite}, but another case is there.", blocking=True)
