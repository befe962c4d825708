"""Language models on the jury: their seats, what they are asked and how far they are believed."""
