"""The encoding: what each input of the networks means. Weights and caches are good only for the one that they name.

A piece of wall, window or gap has two *ends*, each looking along it, and each end has two *sides*. Lengths and areas
are on a logarithmic scale. A change to what any channel means needs a new `ENCODING_VERSION`, and a migration of
the weights in `tensor_file`, where a new channel can get weights of zero.
"""

ENCODING_VERSION = 1

MATERIALS = ("thick_wall", "thin_wall", "window", "gap")  # as in `Pieces.material`
RUNS = ("wall", "thick_wall", "wall_or_window", "line")  # what a straight run of pieces may be made of
PICTURE_MARGIN = 0.05  # of the paper's picture, left empty at each edge for shifts
DENSITY_RADII_MM = (700, 1800, 4500)
DENSITIES = (*MATERIALS, "floor")
DEPTHS_ALONG_MM = (-1500, 0, 1500)
DEPTHS_BESIDE_MM = (1000, 2500)
SPANS = ("anything", "wall", "thick_wall", "thick_wall_or_window")  # what a clear span may end at

# What an end tells those that touch or face it.
SUMMARY_CHANNELS = (
    *MATERIALS,
    "relative_thickness",
    "heavier_than_main_walls",
    "length",
    *(f"{run}_run_ahead" for run in ("wall", "thick_wall", "line")),
)
END_CHANNELS = (
    *SUMMARY_CHANNELS,
    *(f"{run}_run_behind" for run in RUNS),
    *(f"{run}_run" for run in RUNS),
    *(f"straight_on_{name}" for name in SUMMARY_CHANNELS),
    "place_along_plan",
    "place_across_plan",
    "on_middle_axis",
    *(f"to_plan_edge_{way}" for way in ("behind", "ahead", "beside")),
    "plan_proportion",
    "plan_size_along",
    "plan_size_across",
    *(f"{material}_on_axis" for material in MATERIALS),
    "thick_wall_share_of_axis",
    *(f"{material}_share_of_plan" for material in MATERIALS),
    *(f"{plane}_density_{radius_mm}" for radius_mm in DENSITY_RADII_MM for plane in DENSITIES),
    *(f"depth_in_floor_along_{step_mm}" for step_mm in DEPTHS_ALONG_MM),
)
SIDE_CHANNELS = (
    *(f"turning_{name}" for name in SUMMARY_CHANNELS),
    *(f"facing_{name}" for name in SUMMARY_CHANNELS),
    "room_size",
    "room_width",
    "room_length",
    "room_fullness",
    *(f"room_{material}_share" for material in MATERIALS),
    *(f"room_{material}_length" for material in MATERIALS),
    "room_is_shaft",
    "against_wall",
    "outside",
    *(f"depth_in_floor_beside_{step_mm}" for step_mm in DEPTHS_BESIDE_MM),
    *(f"{plane}_density_beside" for plane in DENSITIES),
    *(f"span_to_{target}" for target in SPANS),
    *(f"linear_span_to_{target}" for target in SPANS[2:]),
    "span_is_open",
)
