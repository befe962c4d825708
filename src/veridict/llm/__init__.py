"""Language models: prompt contracts, providers and the ledger of calls. It knows no law."""
