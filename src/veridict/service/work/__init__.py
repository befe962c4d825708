"""Jobs: asking for one, doing it on any worker, and saying how far it is."""
