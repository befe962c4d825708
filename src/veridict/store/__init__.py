"""What a review keeps: tables, migrations and blobs, by matter and behind one seal."""
