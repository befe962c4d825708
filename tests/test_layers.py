"""Each package imports only from those before it."""

import ast
from pathlib import Path

import veridict

ROOT = Path(veridict.__file__).parent
LAYERS = (
    *(
        "errors",
        "documents",
        "toml_files",
        "masking",
        "clauses",
        "voting",
        "llm",
        "analysis",
        "panel",
        "results",
        "deal",
        "answers",
        "drafting",
        "reports",
    ),
    *("evaluation", "store", "jobs", "service", "server", "api", "__init__", "cli", "__main__"),
)


def imports_by_file():
    for path in sorted(ROOT.rglob("*.py")):
        nodes = list(ast.walk(ast.parse(path.read_bytes())))
        names = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
        names += ["." * n.level + (n.module or "") for n in nodes if isinstance(n, ast.ImportFrom)]
        yield path.relative_to(ROOT), names


IMPORTS = dict(imports_by_file())


def layer_of(path):
    return path.parts[0].removesuffix(".py")


def importers_of(library):
    return {
        path.as_posix()
        for path, names in IMPORTS.items()
        if any(name.partition(".")[0] == library for name in names)
    }


def test_every_package_has_a_place():
    assert set(map(layer_of, IMPORTS)) <= set(LAYERS)


def test_no_package_imports_from_a_later_one():
    upward = [
        f"{path} imports {name}"
        for path, names in IMPORTS.items()
        for name in names
        if name.partition(".")[0] == "veridict"
        and LAYERS.index([*name.split("."), "__init__"][1]) > LAYERS.index(layer_of(path))
    ]
    assert upward == []


def test_imports_are_absolute_so_that_none_escapes_this_check():
    assert importers_of("") == set()


def test_only_jobs_know_the_engine_and_one_module_the_cipher():
    assert importers_of("dbos") == {"jobs/engine.py", "jobs/queues.py", "jobs/workflows.py"}
    assert importers_of("cryptography") == {"store/seal.py"}


def test_only_the_two_services_know_a_provider():
    assert importers_of("openai") == {"llm/services/openai_chat.py"}
    assert importers_of("anthropic") == {"llm/services/anthropic_messages.py"}
