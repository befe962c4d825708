"""The red-flag report's findings and its revenue at risk."""

from collections import Counter

from veridict.deal.flags.figures import round_money
from veridict.reports.glance.mentions import Mentions
from veridict.reports.glance.records import Advice, Customer, Exposure, Finding
from veridict.reports.outcomes import result_in_words, result_of
from veridict.reports.redflag import brief as briefs
from veridict.reports.redflag import revenue as revenues
from veridict.reports.redflag.brief import Brief
from veridict.reports.redflag.summary import findings_in_words
from veridict.reports.redflag.tags import NO_CONTRACT
from veridict.results import deal
from veridict.results.positions import Structure

_FURTHER = 60
_MENTIONS = 8
_CUSTOMERS = 8


def advice_of(brief: Brief, mentions: Mentions) -> Advice:
    leading, revenue = {finding.number for finding in brief.leading}, brief.deal.revenue
    further = [finding for finding in brief.findings if finding.number not in leading]
    further.sort(key=lambda finding: (not finding.likely, finding.matter.severity.rank))
    levels = Counter(finding.matter.severity for finding in brief.findings if finding.likely)
    return Advice(
        profile=brief.deal.profile,
        severities=dict(sorted(levels.items(), key=lambda level: level[0].rank)),
        findings_in_words=findings_in_words(brief),
        leading=tuple(_finding(brief, each, mentions) for each in brief.leading),
        further=tuple(_finding(brief, each, mentions) for each in further[:_FURTHER]),
        findings=len(brief.findings),
        revenue_in_words=revenues.revenue_in_words(brief),
        exposure=_exposure(brief, revenue) if revenue else None,
    )


def _finding(brief: Brief, finding: briefs.Finding, mentions: Mentions) -> Finding:
    matter = finding.matter
    return Finding(
        number=finding.id,
        issue=matter.issue,
        title=matter.title,
        severity=matter.severity,
        settled=matter.settled,
        likely=finding.likely,
        reaches_buyer=matter.reaches_buyer,
        finding=matter.finding,
        action=matter.action,
        mentions=tuple(
            mentions.of(brief.families[flag.family], flag.evidence, flag.settled, flag.mark)
            for flag in matter.flags[:_MENTIONS]
        ),
        contracts=len(matter.flags),
    )


def _exposure(brief: Brief, revenue: deal.Revenue) -> Exposure:
    largest = (customer for customer in revenue.customers[:_CUSTOMERS] if customer.share > 0)
    return Exposure(
        at_risk=revenue.at_risk,
        in_doubt=revenue.in_doubt,
        unseen=deal.unseen_share(revenue.customers),
        ranges={each: revenues.range_at_risk(brief, revenue, each) for each in Structure},
        source=revenues.source_in_words(revenue),
        largest=tuple(_customer(brief, revenue, customer) for customer in largest),
    )


def _customer(brief: Brief, revenue: deal.Revenue, customer: deal.Customer) -> Customer:
    family = revenues.deciding_family(brief, customer)
    position = family.deal if family else None
    return Customer(
        name=customer.name,
        amount=round_money(customer.amount, revenue.currency),
        share=customer.share,
        family_id=family.id if family else None,
        result=result_in_words(position) if family else NO_CONTRACT.text,
        action=result_of(position),
        settled=bool(position and position.settled),
    )
