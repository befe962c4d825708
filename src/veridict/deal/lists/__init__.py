"""What passes between the two sides: requests, the index and the disclosure schedule."""
