import json

import pytest

from veridict.errors import InputError
from veridict.evaluation.labels import Labelled, read_labels

EXPECTED = [Labelled("Société.pdf", {"governing_law": ["Texas law, alone"], "insurance": []})]
PLAIN = (
    'file,provision,quote\nSociété.pdf,governing_law,"Texas law, alone"\nSociété.pdf,insurance,\n'
)
FROM_EXCEL = (
    "Project Heron labels;;;\r\n;;;\r\nWho;File ;Provision;Quote\r\n"
    "AB;Société.pdf;Governing law;Texas law, alone\r\n;;;\r\nAB;Société.pdf;Insurance;None\r\n"
)


def labels(tmp_path, content, split=None):
    path = tmp_path / "labels.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_labels(path, split)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.encode("utf-8-sig"),
        FROM_EXCEL.encode("cp1252"),
        FROM_EXCEL.replace(";", "\t").encode("utf-16"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, content):
    assert labels(tmp_path, content) == EXPECTED


def test_json_lines_are_filtered_by_split(tmp_path):
    spans = {"governing_law": {"spans": [{"text": "Texas law, alone"}]}, "insurance": {"spans": []}}
    rows = [
        {"id": "Société.pdf", "split": "dev", "provisions": spans},
        {"id": "other", "split": "train", "provisions": spans},
    ]
    assert labels(tmp_path, "\n".join(map(json.dumps, rows)), "dev") == EXPECTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,clause\na.pdf,insurance\n", "columns file, provision and quote"),
        ("file,provision,quote\na.pdf,insurence,\n", "line 2: no such provision"),
        ("file,provision,quote\n,insurance,Some words\n", "line 2: name the file"),
        ("file,provision,quote\n", "has no labels"),
        ('{"id": "a"}', "line 1: provisions Field required"),
        (b"PK\x03\x04 a workbook", "Save it as CSV"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(tmp_path, content, message):
    with pytest.raises(InputError, match=f"labels.csv.*{message}"):
        labels(tmp_path, content)
