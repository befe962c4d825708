import pytest

from veridict.deal.engagement import GivenFile
from veridict.deal.playbook import AREAS, default_playbook_text, load_playbook
from veridict.deal.playbook.sentences import fill
from veridict.errors import InputError

NEW = """
[issues.audit]
title = "Audit right"
area = "Regulatory"
severity = "low"
why = "They can see the books."
action = "Note it."
"""


def own(text, encoding="utf-8"):
    return load_playbook(GivenFile("firm.toml", text.encode(encoding)))


def test_the_default_written_out_passes_every_check_and_changes_nothing():
    ours, copy = load_playbook(), own(default_playbook_text())
    assert copy.model_copy(update={"name": ours.name}) == ours
    assert {issue.area for issue in ours.issues.values()} | {*ours.areas.values()} == {None, *AREAS}


def test_a_file_changes_only_the_keys_that_it_gives():
    ours = load_playbook()
    theirs = own(
        '[materiality]\ntop_rank = 3\n[issues.non_compete]\nseverity = "Low"\nwhy.buyer = "Ours."\n'
        '[matrix.bare.forward_merger]\nresult = "triggered"'
    )
    issue = theirs.issues["non_compete"]
    assert (issue.severity, issue.why.buyer) == ("low", "Ours.")
    assert issue.why.seller == ours.issues["non_compete"].why.seller
    assert theirs.materiality.is_met(3, 0) and theirs.materiality.is_met(9, 0.02)
    assert not theirs.materiality.is_met(4, 0.019)
    assert theirs.matrix.bare.forward_merger.result == "triggered"
    assert theirs.matrix.bare.asset_purchase == ours.matrix.bare.asset_purchase
    assert load_playbook().issues["non_compete"].severity == "high"


def test_the_name_shows_that_the_default_was_changed():
    assert own("").name == "Default playbook 1, as changed by firm.toml"
    assert own('name = "Firm 2027"').name == "Firm 2027"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = '[issues.lease]\r\ntitle = "Landlord’s say"\r\n'
    assert own(text, encoding).issues["lease"].title == "Landlord’s say"


def test_an_issue_switched_off_leaves_its_provision_unwatched():
    assert load_playbook().watched()["non_compete"] == "critical"
    assert "non_compete" not in own("issues.non_compete.enabled = false").watched()


def when(keys):
    return f'{NEW}when = {{ {keys}, says = "Said" }}'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[issues", "line 1 cannot be read. As in the standard playbook"),
        ('name = "Firm"\nChange of control is critical.\n', "line 2 cannot be read"),
        ("issues = 3", "issues: should be a table"),
        ("issues.lease = 3", "issues.lease: should be a table"),
        ('issues.lease.severity = "grave"', "issues.lease.severity: should be 'critical'"),
        ('issues.lease.severty = "low"', "issues.lease.severty: is not a known key (did you mean"),
        ('issues.leese.severity = "low"', "issues.leese: is not a known issue (did you mean lease"),
        ('issues.lease.unless_raised = "det"', "issues.lease.unless_raised: names an unknown"),
        ("materiality.revenue_share = 2", "materiality.revenue_share: should be less than"),
        ('matrix.bare.asset_purchase.result = "x"', "matrix.bare.asset_purchase.result: should"),
        (f'{NEW}when = {{ says = "Said" }}', "issues.audit.when[1]: states no condition"),
        (when('provision = "audit_right"'), "provision: names an unknown provision (did you mean"),
        (when('target_is = "bound"'), "issues.audit.when[1]: asks about a term"),
        (when('provision = "exclusivity", target_is = "boun"'), "when[1].target_is: names an"),
        (when('signal = "leins"'), "when[1].signal: names an unknown signal (did you mean lien"),
        (when('signal = "licence", marks = "sole"'), "when[1].marks: names an unknown mark"),
        (when('types = "Leases"'), "when[1].types: names an unknown type (did you mean Lease"),
        (when('step = { action = "consent", rule = "bear" }'), "when[1].step.rule: names an"),
        (when('also = { signal = "x" }'), "when[1].also.signal: names an unknown signal"),
        (when('types = "NDA"').replace("Said", "{party}"), "when[1].says: names an unknown fact"),
        (when('types = "NDA"').replace("Said", "a [b"), "when[1].says: has a bracket"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(text, message):
    with pytest.raises(InputError, match=r"^firm\.toml") as raised:
        own(text)
    assert message in str(raised.value)


def test_words_in_brackets_go_with_their_fact_and_a_name_stays_text():
    says = "{counterparty} may leave[ within {time}]"
    assert fill(says, {"counterparty": "A", "time": "9 days"}) == "A may leave within 9 days"
    assert fill(says, {"counterparty": "[{time}] Ltd"}) == "[{time}] Ltd may leave"
