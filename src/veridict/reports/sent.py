"""What was sent to whom: the ledger as `review.json` holds it, and in words."""

from collections.abc import Mapping, Sequence

from veridict.llm import metrics
from veridict.llm.disclosure import disclosures
from veridict.llm.ledger import Call
from veridict.reports.wording import counted, dollars
from veridict.results.documents import Status
from veridict.results.review import Metric, Recipient, Review


def recipients(calls: Sequence[Call], paths: Mapping[str, str]) -> tuple[Recipient, ...]:
    """`paths` gives, by id, the documents that are in the room."""
    return tuple(
        Recipient(
            model=sent.model,
            host=sent.host,
            on_this_machine=sent.on_this_machine,
            paths=tuple(sorted(paths[id] for id in sent.document_ids if id in paths)),
            removed_documents=sum(id not in paths for id in sent.document_ids),
            requests=sent.requests,
            accepted=sent.accepted,
            rejected={why.value: count for why, count in sent.rejected.items()},
            failed={why.value: count for why, count in sent.failed.items()},
            characters=sent.characters,
            input_tokens=sent.input_tokens,
            output_tokens=sent.output_tokens,
            cost_usd=sent.cost,
            first_at=sent.first_at,
            last_at=sent.last_at,
        )
        for sent in disclosures(calls)
    )


def measures(calls: Sequence[Call], decisions: Sequence[metrics.Decision]) -> tuple[Metric, ...]:
    if not calls:
        return ()
    found = (*metrics.call_metrics(calls), *metrics.vote_metrics(decisions, calls))
    return tuple(Metric.model_validate(metric, from_attributes=True) for metric in found)


def in_brief(review: Review) -> str:
    if not review.sent:
        return "No text was sent to any language model or service."
    hosts = sorted({r.host for r in review.sent if not r.on_this_machine})
    paths = {path for recipient in review.sent for path in recipient.paths}
    # A server on this machine may be a gateway, so the report does not say that nothing left it.
    where = f"at {', '.join(hosts)}" if hosts else "at an address on this machine"
    models = counted(len({recipient.model for recipient in review.sent}), "language model")
    gone = ", and of files since removed," if any(r.removed_documents for r in review.sent) else ""
    return f"Text of {counted(len(paths), 'contract')}{gone} was sent to {models} {where}."


def in_use(review: Review) -> str:
    contracts = [file for file in review.documents if file.status is Status.REVIEWED]
    if heard := sum(file.heard for file in contracts):
        return (
            f"The models' votes are in use for {heard:,} of {counted(len(contracts), 'contract')}."
        )
    return "No model's vote is in use: these results are the built-in jury's alone."


def account(recipient: Recipient) -> str:
    rejected, failed = sum(recipient.rejected.values()), sum(recipient.failed.values())
    return (
        f"{recipient.model} at {recipient.host}: {counted(recipient.requests, 'request')} "
        f"({rejected:,} rejected, {failed:,} failed), cost {dollars(recipient.cost_usd)}."
    )


def causes(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{why.replace('_', ' ')}: {count:,}" for why, count in counts.items())


def period(recipient: Recipient) -> str:
    days = (f"{at.day} {at:%b %Y}" for at in (recipient.first_at, recipient.last_at))
    return " to ".join(dict.fromkeys(days))


def figure(metric: Metric, value: float | None) -> str:
    if value is None:
        return "not measured"
    return metrics.Metric(**metric.model_dump(exclude={"alert"})).written(value)
