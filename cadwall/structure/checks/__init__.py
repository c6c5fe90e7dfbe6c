"""The analysis's results against the limits of the standards."""
