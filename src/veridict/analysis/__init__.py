"""What a contract says: its facts, its provisions and their typed terms."""
