"""From a result to a drawing."""
