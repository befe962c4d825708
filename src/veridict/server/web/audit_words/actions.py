"""What each action is called. The log keeps routes for ever, so none is ever taken out."""

import re

from veridict.store.firm.audit import AuditEntry

_CHANGES = {
    "POST /session": "Signed in",
    "GET /sign-in/callback": "Signed in",
    "DELETE /session": "Signed out",
    "PATCH /me": "Changed their own name",
    "POST /users": "Added a person",
    "PATCH /users/*": "Changed an account",
    "POST /keys": "Made a key",
    "DELETE /keys/*": "Revoked a key",
    "PUT /admin/matters/*/owner": "Appointed an owner",
    "PUT /admin/matters/*/hold": "Changed the firm's legal hold",
    "POST /contracts/analyze": "Uploaded a contract",
    "POST /analysis/*/cancel": "Stopped a review",
    "DELETE /analysis/*": "Deleted a review",
    "POST /matters": "Created a matter",
    "PATCH /matters/*": "Changed the matter's settings",
    "DELETE /matters/*": "Deleted the matter",
    "PUT /matters/*/members/*": "Set a member's role",
    "DELETE /matters/*/members/*": "Removed a member",
    "POST /matters/*/uploads": "Uploaded files",
    "DELETE /matters/*/files/*": "Removed a file",
    "POST /matters/*/analyses": "Started a review",
    "PUT /matters/*/deal": "Saved the deal",
    "DELETE /matters/*/deal": "Removed the deal",
    "PUT /matters/*/deal/files/*": "Added a file to the deal",
    "DELETE /matters/*/deal/files/*": "Removed a file from the deal",
    "POST /matters/*/decisions": "Made a decision",
    "POST /matters/*/discussion": "Commented on, assigned or raised a point",
    "DELETE /matters/*/discussion/comments/*": "Deleted a comment",
    "POST /matters/*/columns": "Added a column",
    "DELETE /matters/*/columns/*": "Removed a column",
    "POST /matters/*/sample": "Drew an audit sample",
    "PUT /matters/*/sample/checks/*": "Checked an item of the audit sample",
    "POST /matters/*/questions": "Asked a question",
    "DELETE /matters/*/questions/*": "Deleted a question",
    "POST /matters/*/drafts": "Ordered a draft",
    "POST /matters/*/drafts/*/cancel": "Stopped a draft",
    "DELETE /matters/*/drafts/*": "Deleted a draft",
    "analyzed_contract": "Had a review finish",
    "first_sign_in": "Came for the first time",
    "issue_first_key": "Made the first key",
    "issue_recovery_key": "Made a recovery key",
    "issue_sign_in_link": "Showed a sign-in link",
    "expire_matter": "Deleted the matter, since its time was up",
    "back_up": "Took a backup",
    "restore": "Restored a backup",
    "rotate_master_key": "Changed the master key",
}
_DOWNLOADS = {
    "/files/*/original": "an original file",
    "/deliverables/*": "a deliverable",
    "/markup/*": "a marked-up contract",
    "/drafts/*/files/*": "a draft",
    ".docx": "a Word document",
}
"""By how the route ends."""
_SIGHTS = {
    "the audit log": ("audit-log", "log"),
    "the list of matters": ("matters",),
    "the administration page": ("admin",),
    "their own account": ("me", "account", "webhook-secret"),
    "the firm's people": ("users", "colleagues"),
    "a list of keys": ("keys",),
    "the server's metrics": ("metrics",),
    "the members": ("members",),
    "the settings": ("settings",),
    "the files": ("files",),
    "the deal": ("deal",),
    "the grid": ("grid", "board", "columns"),
    "a contract's findings": ("families", "cells", "panel", "clauses", "report"),
    "a document": ("documents",),
    "the review queue": ("queue",),
    "the decisions": ("decisions",),
    "the discussion": ("discussion", "raised"),
    "the audit sample": ("audit", "sample"),
    "questions and answers": ("ask", "questions"),
    "drafts": ("drafts",),
    "the deliverables": ("export", "deliverables", "markup"),
    "a review's progress": ("analysis", "analyses", "events"),
}
"""By the last step of the route that is named here."""
_SIGHT_AT = {step: sight for sight, steps in _SIGHTS.items() for step in steps}

_VIEWED, _FOLLOWED = "Viewed", "Followed live changes"

OTHER_CHANGE = "Made a change"


def is_a_look(words: str) -> bool:
    """Which an open page repeats by itself, unlike a change, a download or a sign-in."""
    return words.startswith((_VIEWED, _FOLLOWED))


def action_in_words(entry: AuditEntry) -> str:
    action = re.sub(r"{.+?}", "*", entry.action)
    method, _, route = action.partition(" ")
    if action in _CHANGES or method not in ("GET", "HEAD", "SOCKET"):
        return _CHANGES.get(action, OTHER_CHANGE)
    if method == "SOCKET":
        return _FOLLOWED
    if file := next((name for end, name in _DOWNLOADS.items() if route.endswith(end)), None):
        return f"Downloaded {file}"
    steps = route.removeprefix("/matters/*").split("/")
    other = "the matter" if route.startswith("/matters/*") else "a page"
    return f"{_VIEWED} {next(filter(None, map(_SIGHT_AT.get, reversed(steps))), other)}"
