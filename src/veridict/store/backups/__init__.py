"""A server's rows and blobs in a folder, sealed as they were, for either kind of database."""
