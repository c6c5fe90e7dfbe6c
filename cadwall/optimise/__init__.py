"""Sizing a structure, and repairing a layout that fails."""
