"""The built-in jury, which finds provisions."""
