"""Legal due diligence that a lawyer can check."""
