"""What a pixel of a plan's picture can be."""

EMPTY, WALL, SHEAR_WALL, WINDOW, DOOR = range(5)
PICTURE_MARGIN = 0.05  # of the picture's size, left empty at each edge for shifts
