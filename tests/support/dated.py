"""Short papers between two parties, for the tests of terms and key dates."""

from tests.support.rooms import Texts

RENEWS = (
    "The initial term of this Agreement is two (2) years from the Effective Date. This Agreement "
    "will automatically renew for successive twelve (12) month periods unless either party gives "
    "written notice of non-renewal at least ninety (90) days before the end of the then-current "
    "term."
)
NOTICES = """5. Notices. Notices must be in writing and sent by courier or certified mail. \
A notice is deemed given one (1) business day after dispatch by courier, or three (3) business \
days after mailing.

If to Supplier: 4 Kiln Lane, Tarrow, OH 44101

With a copy to: Orme & Pask LLP, 9 Court Street, Tarrow, OH 44102

If to Customer: 71 Quay Road, Wexley, ME 04101
"""
_SIGNED = """
Alder Pumps, Inc.

By: /s/ R. Vane

Birch Mills LLC

By: /s/ T. Okoro
"""
THE_AGREEMENT = "the Supply Agreement dated March 1, 2021"


def agreement(term, more="", dated="March 1, 2021"):
    return f"""SUPPLY AGREEMENT

This Supply Agreement (this "Agreement") is made as of {dated} (the "Effective Date") between \
Alder Pumps, Inc. ("Supplier") and Birch Mills LLC ("Customer").

1. Supply. Supplier shall sell and Customer shall buy the pumps that Customer orders.

2. Term. {term}

3. Payment. Customer shall pay each invoice within thirty (30) days.

4. Governing Law. This Agreement is governed by the laws of the State of Ohio.

{more}
{_SIGNED}"""


def later_paper(title, words, dated):
    return f"""{title.upper()}

This {title} is made as of {dated} between Alder Pumps, Inc. ("Supplier") and Birch Mills LLC \
("Customer") and relates to {THE_AGREEMENT} between them (the "Agreement").

1. {words}

2. The parties agree that this document is governed by the laws of the State of Ohio.
{_SIGNED}"""


def amendment(words, dated="January 10, 2023", number=1):
    return later_paper(f"Amendment No. {number} to Supply Agreement", words, dated)


def family_of(*texts, **options):
    (family,) = Texts({f"{n}.txt": t for n, t in enumerate(texts)}).advised(**options).families
    return family
