"""One module for each page, with the records that its template shows."""
