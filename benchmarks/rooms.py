"""The contracts that speed is measured on."""

import json
from pathlib import Path


def dev_pdfs(corpus: Path) -> list[Path]:
    rows = map(json.loads, (corpus / "cuad/labels.jsonl").read_text("utf-8").splitlines())
    return [corpus / "cuad/pdf" / f"{row['id']}.pdf" for row in rows if row["split"] == "dev"]
