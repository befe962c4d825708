"""What a deal team says about a point: comments, whose it is, and whether to raise it."""
