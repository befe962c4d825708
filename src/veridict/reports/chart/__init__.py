"""chart.xlsx: a row a contract, with the evidence behind each cell."""
