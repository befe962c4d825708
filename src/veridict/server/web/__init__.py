"""The web app. Its pages only read: every change goes through the API."""
