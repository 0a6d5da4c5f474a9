"""Making the fitted files that `odds` reads."""
