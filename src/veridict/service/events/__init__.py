"""What happens in a matter, told in ids and counts to whoever is following it."""
