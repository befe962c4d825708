"""What a document says it is, which others it names, and whether it is signed and whole."""
