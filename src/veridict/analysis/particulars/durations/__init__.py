"""What one document says about how long a contract runs, and how notice is given."""
