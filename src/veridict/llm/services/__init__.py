"""The wire: each service's requests, replies and errors, brought to one form."""
