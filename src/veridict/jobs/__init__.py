"""Work on a whole room: worker processes, durable workflows and the runs built on them."""
