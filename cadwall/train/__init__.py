"""Training data, recipes, the training loop and evaluation."""
