"""Reading the web app's HTML."""

import html
import re


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())
