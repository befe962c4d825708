"""The report as JSON holds it. docs/contract-reports.md explains each field."""
