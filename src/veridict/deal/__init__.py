"""From findings to advice, in plain code over stored results. It reads no file again."""
