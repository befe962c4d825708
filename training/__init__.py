"""Rebuilds every shipped weight from the corpus: `python -m training CORPUS`."""
