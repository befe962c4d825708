"""report.html and the text views: pages that need no network and no server."""
