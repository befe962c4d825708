"""The records of a finished review, as `review.json` holds them and `veridict.review()` returns."""
