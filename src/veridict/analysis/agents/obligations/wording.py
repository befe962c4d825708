"""The vocabulary of duties, read from wording.toml."""

import tomllib
from importlib.resources import files

from veridict.analysis.terms.patterns import pattern

_WORDS = tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8"))

BOILERPLATE_HEADING = pattern(_WORDS["boilerplate_headings"])
BOILERPLATE = pattern(_WORDS["boilerplate"])
NO_DUTY = pattern(_WORDS["no_duty"])
RELEASE = pattern(_WORDS["release"])
ANNOUNCES_A_LIST = pattern(_WORDS["announces_a_list"])
HONORIFIC = rf"\b(?i:{'|'.join(_WORDS['honorifics'].split())})\."
COLLECTIVES = frozenset(_WORDS["collectives"].split())
PERSONS = frozenset(_WORDS["persons"].split())
THINGS = frozenset(_WORDS["things"].split())
PERSONAL_VERBS = frozenset(_WORDS["personal_verbs"].split())
VERBS = frozenset(_WORDS["verbs"].split())
PARTICIPLES = frozenset(_WORDS["participles"].split())
