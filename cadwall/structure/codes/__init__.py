"""The figures and formulas of the standards, a file for each, with their clauses."""
