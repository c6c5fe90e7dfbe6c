"""From a drawing to its plans, its pins and the designs that it holds."""
