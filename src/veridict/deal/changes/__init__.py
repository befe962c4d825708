"""What moved since the last delivery, and why."""
