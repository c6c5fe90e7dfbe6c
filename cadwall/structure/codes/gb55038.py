"""GB 55038-2025, the general code for housing."""

THINNEST_SLAB_MM = 100.0  # 5.0.4
