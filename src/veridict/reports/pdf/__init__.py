"""PDFs: the typesetter, and the house style that every PDF shares."""
