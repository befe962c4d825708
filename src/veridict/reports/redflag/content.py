"""The whole report as one paper."""

from veridict.reports.blocks import Paper
from veridict.reports.digest import Digest
from veridict.reports.redflag.annexes import annexes
from veridict.reports.redflag.brief import Brief
from veridict.reports.redflag.consents import consents
from veridict.reports.redflag.findings import findings
from veridict.reports.redflag.opening import cover, limits, project, transaction
from veridict.reports.redflag.protections import protections
from veridict.reports.redflag.requests import requests
from veridict.reports.redflag.scope import scope
from veridict.reports.redflag.summary import summary
from veridict.reports.redflag.texts import texts
from veridict.results.deal import Deal


def red_flag_paper(digest: Digest, deal: Deal) -> Paper:
    brief = Brief(digest, deal)
    before = (cover, summary, transaction, scope, findings, consents, protections, requests)
    blocks = (*(block for part in before for block in part(brief)), *limits(), *annexes(brief))
    title = f"{project(deal.profile)}: red-flag report"
    footer = f"{texts().legend[0]} · {texts().status}"
    return Paper(title, blocks, header=title, footer=footer, cover=True)
