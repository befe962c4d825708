"""Documents to clause trees: outline, types, definitions, cross-references and checks."""
