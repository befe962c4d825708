"""Six stateless agents, each of which reads one clause at a time for one kind of thing."""
