"""GB 50010-2010, design of concrete structures."""

# By concrete grade: Table 4.1.5, and the design strength in compression of Table 4.1.4.
MODULUS_KPA = {25: 28e6, 30: 30e6, 35: 31.5e6, 40: 32.5e6, 45: 33.5e6, 50: 34.5e6, 55: 35.5e6, 60: 36e6}
STRENGTH_KPA = {25: 11900, 30: 14300, 35: 16700, 40: 19100, 45: 21100, 50: 23100, 55: 25300, 60: 27500}
SHEAR_MODULUS_RATIO = 0.4  # 4.1.5
