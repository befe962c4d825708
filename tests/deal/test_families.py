import random

import pytest

from tests.support.rooms import Texts
from veridict.deal.families import Fix, link_families

TARN, OBEL, MARSH = "Tarn Optics, Inc.", "Obel Foods Limited", "Marsh Dairy LLC"
TERMS = (
    "1. Supplier shall deliver the lenses within ten days after each request.\n"
    "2. Customer shall pay each invoice within thirty days after it arrives.\n"
    "3. Neither party may assign its rights without the consent of the other.\n"
)
SIGNED = "By: /s/ A. Ash\nBy: /s/ B. Birch"
SUPPLY = "Supply Agreement dated 3 March 2021"


def paper(title, day, words="", customer=OBEL, supplier=TARN, top="", foot=SIGNED):
    return (
        f"{top}\n{title.upper()}\nThis {title} is made on {day} between {supplier} (“Supplier”) "
        f"and {customer} (“Customer”).\n{words}\n{foot}"
    ).replace("\n", "\n\n")


def agreement(title="Supply Agreement", day="3 March 2021", words="", **more):
    return paper(title, day, f"{words}\n{TERMS}", **more)


def amendment(title="Amendment No. 1", day="4 May 2022", of=SUPPLY, **more):
    return paper(title, day, f"It amends the {of}.\n1. The price is $4 a unit.", **more)


def order(number, day, of=SUPPLY):
    return paper(f"Statement of Work No. {number}", day, f"It is issued under the {of}.")


def files(**texts):
    return texts


def room(**texts):
    return Texts({f"{name}.txt": text for name, text in texts.items()}).room()


def families(**texts):
    return link_families(room(**texts))


def shape(found):
    """Each family as the names of its files in order, then "-" and the label of each it lacks."""
    return sorted(
        " -".join([" ".join(path.partition(".")[0] for path in each.documents), *each.missing])
        for each in found
    )


OTHERS = {
    "x": agreement(customer="Fenn Mills plc"),
    "y": agreement(customer="Garth Brewing Co."),
}
RESTATED = "Amended and Restated Supply Agreement"
CASES = {
    "members follow their dates, not their names": (
        files(a=amendment("Amendment No. 2", "5 June 2023"), b=amendment(), c=agreement()),
        ["c b a"],
    ),
    "a number implies those before it": (
        files(a=agreement(), b=amendment("Third Amendment")),
        ["a b -Amendment No. 1 -Amendment No. 2"],
    ),
    "one that is both named and implied is missing once": (
        files(
            a=agreement(),
            b=amendment(
                "Variation 2", "5 June 2023", f"{SUPPLY}, as varied by a deed dated 4 May 2022"
            ),
        ),
        ["a b -Deed dated 4 May 2022"],
    ),
    "an amendment with no number may be the first": (
        files(
            a=agreement(),
            b=amendment("Amendment"),
            c=amendment("Second Amendment", "5 June 2023", f"{SUPPLY} and the First Amendment"),
        ),
        ["a b c"],
    ),
    "amendments without their agreement keep together": (
        files(a=amendment(), b=amendment("Amendment No. 2", "5 June 2023")),
        [f"a b -{SUPPLY}"],
    ),
    "any of them may give the absent agreement's date": (
        files(a=amendment(of="Supply Agreement"), b=amendment("Amendment No. 2", "5 June 2023")),
        [f"a b -{SUPPLY}"],
    ),
    "the date chooses between two agreements of the same parties": (
        files(a=agreement(), b=agreement(day="8 August 2019"), c=amendment()),
        ["a c", "b"],
    ),
    "the title chooses between two of one day": (
        files(a=agreement("Support Agreement"), b=agreement(), c=amendment()),
        ["a", "b c"],
    ),
    "the reference chooses between two of one title and day": (
        files(
            a=agreement(top="Contract No. TO-114"),
            b=agreement(top="Contract No. TO-115"),
            c=amendment(of="Supply Agreement (ref. TO-115)"),
        ),
        ["a", "b c"],
    ),
    "another agreement of the same parties is not taken for the absent one": (
        files(a=agreement(day="8 August 2019"), b=amendment()),
        ["a", f"b -{SUPPLY}"],
    ),
    "contracts on one form keep their own amendments": (
        files(a=agreement(), b=agreement(customer=MARSH), c=amendment(customer=MARSH)),
        ["a", "b c"],
    ),
    "another customer's contract is not taken for the absent one": (
        files(a=agreement(), b=amendment(customer=MARSH)),
        ["a", f"b -{SUPPLY}"],
    ),
    "a former name is followed": (
        files(a=agreement(), b=amendment(customer=f"{MARSH} (f/k/a {OBEL})"), **OTHERS),
        ["a b", "x", "y"],
    ),
    "a misread name is followed": (
        files(a=agreement(), b=amendment(customer="0bel Foods Ltd."), **OTHERS),
        ["a b", "x", "y"],
    ),
    "the target may have changed its name unannounced": (
        files(a=agreement(supplier="Wren Glass, Inc."), b=amendment(), **OTHERS),
        ["a b", "x", "y"],
    ),
    "after a novation the new party amends": (
        files(
            a=agreement(),
            b=paper(
                "Deed of Novation",
                "1 February 2022",
                f"The {SUPPLY} between Supplier and {OBEL} is novated to Customer.",
                customer=MARSH,
            ),
            c=amendment(customer=MARSH),
            **OTHERS,
        ),
        ["a b c", "x", "y"],
    ),
    "an amendment to an order joins the order's agreement": (
        files(
            a=agreement(),
            b=agreement("Support Agreement", "8 August 2019"),
            c=order(1, "1 April 2021"),
            d=amendment("Change Order No. 1", of="Statement of Work No. 1 dated 1 April 2021"),
        ),
        ["a c d", "b"],
    ),
    "an amendment may name only the one before it": (
        files(
            a=agreement(),
            b=agreement("Support Agreement", "8 August 2019"),
            c=amendment(),
            d=amendment("Amendment No. 2", "5 June 2023", "Amendment No. 1 dated 4 May 2022"),
        ),
        ["a c d", "b"],
    ),
    "an order implies only those between it and another": (
        files(a=agreement(), b=order(2, "1 April 2021"), c=order(4, "2 May 2022")),
        ["a b c -Statement of Work No. 3"],
    ),
    "an order lacks its master": (files(a=order(1, "1 April 2021")), [f"a -{SUPPLY}"]),
    "terms on the web are no member": (
        files(
            a=paper(
                "Order Form",
                "1 April 2021",
                "It is governed by the Master Subscription Agreement at https://tarn.example/msa.",
            )
        ),
        ["a"],
    ),
    "a superseded agreement is no member": (
        files(a=agreement(), b=agreement(day="5 June 2023", words=f"It supersedes the {SUPPLY}.")),
        ["a", "b"],
    ),
    "a restatement needs nothing before it": (
        files(a=agreement(RESTATED, "5 June 2023", f"It restates the {SUPPLY}, as amended.")),
        ["a"],
    ),
    "an absent restatement is missing": (
        files(a=agreement(), b=amendment(day="1 May 2024", of=f"{RESTATED} dated 5 June 2023")),
        [f"a b -{RESTATED} dated 5 June 2023"],
    ),
    "a short notice joins its agreement": (
        files(
            a=agreement(),
            b=f"From: kim@obelfoods.example\nTo: lee@tarnoptics.example\nDate: 5 June 2023\n"
            f"Subject: Next year\n\nHi Lee,\n\nWe won't be renewing the {SUPPLY}.\n\nKim",
            **OTHERS,
        ),
        ["a b", "x", "y"],
    ),
    "two signed contracts that differ in a word are two": (
        files(a=agreement(words="It covers Leeds."), b=agreement(words="It covers York.")),
        ["a", "b"],
    ),
}


@pytest.mark.parametrize(("texts", "expected"), CASES.values(), ids=CASES)
def test_papers_are_linked_by_what_they_say(texts, expected):
    assert shape(families(**texts)) == expected


def test_the_order_of_the_files_changes_nothing():
    texts, expected = CASES["after a novation the new party amends"]
    for seed in range(3):
        shuffled = random.Random(seed).sample(list(texts.items()), len(texts))
        assert shape(families(**dict(shuffled))) == expected


def test_a_link_quotes_the_words_that_make_it():
    text = amendment()
    (family,) = families(a=agreement(), b=text)
    member = family.members[1]
    assert (member.certain, member.parent) == (True, "a.txt")
    assert member.link.quote == f"It amends the {SUPPLY}."


def test_a_link_that_could_go_either_way_is_marked():
    found = families(
        a=agreement(), b=agreement(day="8 August 2019"), c=amendment(of="Supply Agreement")
    )
    assert [m.path for family in found for m in family.members if not m.certain] == ["c.txt"]


def test_a_restatement_displaces_the_text_and_the_amendments_before_it():
    (family,) = families(
        a=agreement(),
        b=amendment("Amendment No. 2"),
        c=agreement(RESTATED, "5 June 2023", f"It restates the {SUPPLY}."),
        d=amendment(day="1 May 2024", of=f"{RESTATED} dated 5 June 2023"),
    )
    assert [member.binding for member in family.members] == [False, False, True, True]
    assert (family.title, family.missing) == (RESTATED, ())


def test_a_draft_is_a_second_version_of_its_signed_twin():
    draft = agreement(day="20 February 2021", top="DRAFT", foot="By: ________")
    (family,) = families(a=draft, b=agreement(), c=amendment())
    assert [(m.path, m.binding, m.version_of) for m in family.members] == [
        ("b.txt", True, None),
        ("a.txt", False, "b.txt"),
        ("c.txt", True, None),
    ]
    assert family.lacks == ()


def test_a_copy_in_another_format_is_a_second_version():
    page = "<html><p>" + agreement(foot="").replace("\n\n", "<p>")
    (family,) = link_families(Texts({"a.html": page, "b.txt": agreement()}).room())
    assert [(m.path, m.version_of) for m in family.members] == [
        ("b.txt", None),
        ("a.html", "b.txt"),
    ]


def test_a_markup_is_not_the_signed_text_even_with_signatures():
    page = "<html><p>" + agreement(words="<del>It is exclusive.</del>").replace("\n\n", "<p>")
    (family,) = link_families(Texts({"a.html": page}).room())
    assert [lack.kind for lack in family.lacks] == ["final_text"]


def test_a_draft_amendment_does_not_bind_and_its_final_text_is_asked_for():
    (family,) = families(a=agreement(), b=amendment(top="DRAFT", foot=""))
    assert [member.binding for member in family.members] == [True, False]
    assert [lack.what for lack in family.lacks] == ["The final, signed text of Amendment No. 1"]


def test_all_that_a_family_lacks_is_listed():
    words = (
        "The rebate is [***]. The prices are attached as Schedule 2. "
        "The Service Terms at www.tarn.example/terms apply."
    )
    half = "By: /s/ A. Ash\nBy: ________"
    (family,) = families(a=agreement(words=words, foot=half), b=amendment("Amendment No. 2"))
    kinds = [lack.kind for lack in family.lacks]
    assert kinds == ["member", "signature", "redacted_text", "exhibit", "online_terms"]
    assert all(lack.evidence for lack in family.lacks)


@pytest.mark.parametrize(
    ("moved", "to", "expected"),
    [
        ("b", "c", ["a", "c b"]),
        ("b", None, ["a", "b", "c"]),
        ("a", "b", ["a b", "c"]),
        ("c", "b", ["c a b"]),
    ],
)
def test_the_lawyer_has_the_last_word(moved, to, expected):
    texts = room(a=agreement(), b=amendment(), c=agreement(day="8 August 2019"))
    ids = {path[0]: paper.id for path, paper in texts.papers.items()}
    found = link_families(texts, [Fix(ids[moved], ids.get(to))])
    assert shape(found) == expected
    assert all(member.certain for family in found for member in family.members)
