"""Key dates, as a workbook and as a calendar."""
