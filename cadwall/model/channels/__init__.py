"""A `Plan` to the arrays that a network reads."""
