"""An agreement, and the papers that change it."""
# ruff: noqa: E501

from functools import cache

from tests.support.rooms import Texts
from veridict.analysis.particulars.instruments.records import Kind
from veridict.deal.force import with_terms_in_force
from veridict.results.families import Family, Member

AGREEMENT = """MASTER SUPPLY AGREEMENT

This Master Supply Agreement (this "Agreement") is made on March 1, 2023 between Tarnwick Instruments, Inc., a Delaware corporation ("Supplier"), and Oxbarrow Foods LLC, an Ohio limited liability company ("Customer").

1. Definitions

1.1 "Change of Control" means a sale of more than fifty percent (50%) of the voting stock of a party.

1.2 "Territory" means the United States.

2. Supply

2.1 Exclusivity. Customer shall purchase all of its requirements for the Products exclusively from Supplier.

2.2 Fees. Customer shall pay each invoice within thirty (30) days after its date.

3. Term and Termination

3.1 Term. The initial term of this Agreement is three (3) years. This Agreement shall automatically renew for successive twelve (12) month periods unless either party gives notice of non-renewal at least sixty (60) days before the end of the then-current term.

3.2 Termination for Convenience. Customer may terminate this Agreement for convenience on thirty (30) days' prior written notice to Supplier.

3.3 Termination for Cause. Either party may terminate this Agreement if the other party commits a material breach and fails to cure it within twenty (20) days after written notice.

4. Non-Competition. During the term and for twelve (12) months afterwards, Supplier shall not sell any product that competes with the Products in the Territory.

5. Limitation of Liability

5.1 Cap. Supplier's total liability under this Agreement shall not exceed US$500,000.

5.2 Exceptions. The limit in Section 5.1 does not apply to liability for (a) fraud, (b) gross negligence, or (c) breach of confidentiality.

6. Assignment and Control

6.1 Assignment. Supplier shall not assign this Agreement without the prior written consent of Customer.

6.2 Change of Control. Customer may terminate this Agreement by written notice within sixty (60) days after a Change of Control of Supplier.

7. Notices. Notices must be in writing and sent to the addresses above.

8. Governing Law. This Agreement is governed by the laws of the State of Delaware.
{more}
IN WITNESS WHEREOF, the parties have signed this Agreement.

Tarnwick Instruments, Inc. By: /s/ President

Oxbarrow Foods LLC By: /s/ Manager
"""


def agreement(more=""):
    return AGREEMENT.format(more=more and f"\n{more}\n")


def amendment(*paragraphs, number=1, supplier="Supplier", customer="Customer"):
    paragraphs += (
        "Except as amended by this Amendment, the Agreement remains in full force and effect.",
        "This Amendment is governed by the laws of the State of Texas.",
    )
    body = "\n\n".join(f"{n}. {text}" for n, text in enumerate(paragraphs, start=1))
    return f"""AMENDMENT NO. {number} TO MASTER SUPPLY AGREEMENT

This Amendment No. {number} (this "Amendment") is made on May {number}, 2024 between Tarnwick Instruments, Inc. ("{supplier}") and Oxbarrow Foods LLC ("{customer}"), who are parties to the Master Supply Agreement dated March 1, 2023 (the "Agreement"). The parties agree as follows:

{body}

IN WITNESS WHEREOF, the parties have signed this Amendment.

Tarnwick Instruments, Inc. By: /s/ President

Oxbarrow Foods LLC By: /s/ Manager
"""


def letter(body):
    return f"""Oxbarrow Foods LLC

9 June 2024

Dear Tarnwick Instruments, Inc.,

Side letter to our Master Supply Agreement dated March 1, 2023

{body}

Everything else in the agreement stays the same.

Yours sincerely,

/s/ Manager, for Oxbarrow Foods LLC

Agreed: /s/ President, for Tarnwick Instruments, Inc.
"""


def order(body):
    return f"""ORDER FORM NO. 1

This Order Form is made on July 1, 2024 between Tarnwick Instruments, Inc. ("Supplier") and Oxbarrow Foods LLC ("Customer") under the Master Supply Agreement dated March 1, 2023 (the "Agreement").

1. Products. Supplier shall deliver forty probes to the Dayton plant.

2. Special Terms. {body}

Tarnwick Instruments, Inc. By: /s/ President

Oxbarrow Foods LLC By: /s/ Manager
"""


def in_force(*later, first=None, family=None, **last):
    """The papers are 0.txt, 1.txt and so on. `last` sets fields of the last member."""
    texts = {f"{n}.txt": text for n, text in enumerate((first or agreement(), *later))}
    members = [Member(path=path, kind=Kind.AMENDMENT, label=path) for path in texts]
    members[0] = members[0].model_copy(update={"kind": Kind.AGREEMENT})
    members[-1] = members[-1].model_copy(update=last)
    linked = Family(
        id="f", title="", documents=tuple(texts), members=tuple(members), **family or {}
    )
    return with_terms_in_force(linked, Texts(texts).room())


@cache
def unamended():
    return in_force().provisions
