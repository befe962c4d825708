"""Numbers, periods and sums of money, read from lower-case text."""
