"""A review as lawyers work on it: the grid, the queue, decisions, the deal, columns and the audit.

`setting_out` stores each conclusion in parts, so that no request loads all of it. `current` lays
over those parts the decisions made since, by advising again on only the families that they touch.
"""
