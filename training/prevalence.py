"""Counts how many training contracts depart from each position of the clause library."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Prevalence, load_library, prevalence, profile_of
from veridict.analysis.analyse import analyse
from veridict.analysis.facts import read_facts
from veridict.analysis.findings import Contract
from veridict.clauses.outline import build_outline
from veridict.documents.reading import read_document

COUNTS = Path(prevalence.__file__).with_name(prevalence.COUNTS_FILE)
SOURCE = "CUAD v1 (commercial contracts filed with the SEC)"
CAVEAT = (
    "Machine-read from the training split, and not checked by a lawyer. Wording that the rules "
    "miss is not counted. Filed contracts are not a sample of the market."
)


def train(corpus: Path) -> None:
    count(_cases(corpus))


def count(cases: Iterable[Case], into: Path = COUNTS) -> None:
    library = load_library()
    counted = Prevalence(library, (profile_of(case, library) for case in cases))
    into.write_text(counted.survey(SOURCE, CAVEAT).model_dump_json(indent=1) + "\n", "utf-8")


def _cases(corpus: Path) -> Iterator[Case]:
    for row in map(json.loads, (corpus / "cuad/labels.jsonl").read_text("utf-8").splitlines()):
        if row["split"] == "train":
            pdf = corpus / "cuad/pdf" / f"{row['id']}.pdf"
            document = read_document(pdf.read_bytes(), pdf.name)
            outline = build_outline(document)
            contract = Contract(document, outline, read_facts(document, outline))
            yield Case(contract, analyse(contract).findings)
