"""Word files: the house styles, a firm's template, and papers set in either."""
