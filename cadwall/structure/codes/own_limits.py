"""Limits that cadwall sets itself, where a standard gives a rule but no figure, or says nothing."""

from cadwall.messages.message import Message
from cadwall.structure.codes.clause import Clause

LEAST_WEAKER_DIRECTION_SHARE = 0.02  # of the walls' section: JGJ 3 7.1.1 asks for walls both ways
MOST_SHORT_LEG_SHARE = 0.99  # of the walls' section: JGJ 3 7.1.8 forbids "all"
MOST_SHEAR_SCALE = 1.25  # the base shear must reach 80% of GB 50011 5.2.5's by itself
GRADE_4_AXIAL_RATIO = 0.7  # the standards have none
MOST_SAG_M = 0.02  # of a beam, elastic; cracking and creep make it about three times as much
FURTHEST_FLOOR_MM = 3500.0  # from a wall or a beam: half the span of a 7 m slab

GOOD_PRACTICE = Clause.should(Message("finding.good_practice"))
