"""Who owns the parties, and a second look for what follows if that changes."""
