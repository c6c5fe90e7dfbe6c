"""From a floor's walls and openings to its `Plan`: joints, gaps, rooms and outline, each worked out here alone."""
