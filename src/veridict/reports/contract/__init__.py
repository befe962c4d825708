"""The report on one contract: one typed record, and its forms as JSON, HTML and PDF."""
