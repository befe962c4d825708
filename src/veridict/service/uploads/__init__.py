"""From the files that users send to the room that workers review."""
