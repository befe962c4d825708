"""What a server keeps beside its matters' contents. Each module defines its own tables."""
