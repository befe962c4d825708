"""Makes a concluded review ready for questions."""

from veridict.jobs.asking.catalogue import Cataloguer
from veridict.results.review import Review
from veridict.store.matter import Matter


def prepare(matter: Matter, review: Review, revision: str) -> None:
    """Indexes the documents that are new, and drops from the index those that have left."""
    cataloguer = Cataloguer(matter, lambda: review, must_keep=True)
    cataloguer.update_index(cataloguer.renew(revision).items)
