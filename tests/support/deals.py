"""Short contracts between the target and one other company, to put a clause in."""

from tests.support.rooms import Texts

TARGET, OTHER = "Heron Analytics, Inc.", "Pellwick Foods LLC"
_TITLES = {
    "Tenant": "LEASE",
    "Borrower": "LOAN AGREEMENT",
    "Licensee": "LICENSE AGREEMENT",
    "Licensor": "LICENSE AGREEMENT",
    "Company": "EMPLOYMENT AGREEMENT",
}


def contract(clause, role="Supplier", other_role="Customer", law="Delaware", **parts):
    title = _TITLES.get(role, "SERVICES AGREEMENT")
    place = "England and Wales" if law == "England" else f"the State of {law}"
    sections = [
        f"Performance. {role.title()} shall perform with reasonable skill and care.",
        f"Invoices. {other_role.title()} shall keep a record of each invoice for two years.",
        f"Term. {parts.get('term', 'This Agreement continues until 31 December 2030.')}",
        f"General. {clause}",
        f"Governing Law. This Agreement is governed by the laws of {place}."
        if law
        else "Counterparts. This Agreement may be signed in counterparts.",
    ]
    return "\n\n".join(
        [
            title,
            f"This Agreement is made on {parts.get('dated', 'March 1, 2024')} between "
            f'{parts.get("target", TARGET)} ("{role}") and '
            f'{parts.get("other", OTHER)} ("{other_role}").',
            *(f"{number}. {section}" for number, section in enumerate(sections, start=1)),
            "By: /s/ Ann Marsh\n\nBy: /s/ Tom Obel",
        ]
    )


def position(text, structure="stock_purchase", **profile):
    review = Texts({"a.txt": text}).advised(**{"target": TARGET, "structure": structure} | profile)
    return review.families[0].deal
