"""A certificate for one room: a random sample of settled cells, and the bounds that it supports."""
