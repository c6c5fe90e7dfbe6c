"""Vectors, segments, noding and tolerances. Nothing here knows what a building is."""
