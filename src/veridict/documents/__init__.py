"""Files to documents: one text each, with a map from offsets to pages and boxes."""
