"""A plan and its shear walls to a `Structure`: piers, beams and slabs on shared nodes."""
