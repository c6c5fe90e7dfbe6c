"""GB 55002-2021, the mandatory rules for seismic design."""

GRAVITY_LOAD_FACTOR = 1.3  # 4.3.2
