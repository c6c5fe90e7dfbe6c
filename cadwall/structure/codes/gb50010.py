"""GB 50010-2010, design of concrete structures."""

import numpy as np

from cadwall.geometry.vectors import Flags, Floats
from cadwall.structure.codes.clause import Clause

# By concrete grade: Table 4.1.5, and the design strength in compression of Table 4.1.4.
MODULUS_KPA = {25: 28e6, 30: 30e6, 35: 31.5e6, 40: 32.5e6, 45: 33.5e6, 50: 34.5e6, 55: 35.5e6, 60: 36e6}
STRENGTH_KPA = {25: 11900, 30: 14300, 35: 16700, 40: 19100, 45: 21100, 50: 23100, 55: 25300, 60: 27500}
SHEAR_MODULUS_RATIO = 0.4  # 4.1.5

# 9.1.2: the most that a slab's span may be, in thicknesses.
ONE_WAY_SPAN_OVER_THICKNESS, TWO_WAY_SPAN_OVER_THICKNESS, CANTILEVER_OVER_THICKNESS = 30.0, 40.0, 12.0

DEFLECTION = Clause.shall("GB 50010 3.4.3")


def most_deflection_m(span_m: Floats, is_cantilever: Flags) -> Floats:
    """Of a floor beam, in the long term (Table 3.4.3). A cantilever counts as a span of twice its length."""
    span_m = np.where(is_cantilever, 2 * span_m, span_m)
    return span_m / np.select([span_m < 7, span_m <= 9], [200, 250], 300)
