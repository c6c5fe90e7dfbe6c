"""A validation split that takes its share of each group, and that near-copies never straddle."""

import hashlib
from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy import ndimage
from scipy.sparse import csgraph

from cadwall.building.architecture import Architecture
from cadwall.geometry.vectors import Floats, Indices
from cadwall.messages.errors import TrainingError
from cadwall.model.channels.wall_pixels import wall_pixels
from cadwall.recognise.floor.work_out import work_out
from cadwall.train.examples import Example

NEAR_COPY_CORRELATION = 0.6
THUMBNAIL_PX = 40


def clusters(plans: Sequence[Architecture]) -> Indices:
    """A number for each plan, shared by those that look alike at any scale, flipped or turned."""
    thumbnails = np.stack([_thumbnail(plan) for plan in plans])
    flat = thumbnails.reshape(len(plans), -1)
    alike = np.zeros((len(plans), len(plans)), dtype=bool)
    for turned in (thumbnails, thumbnails.transpose(0, 2, 1)):
        for flips in ((), (1,), (2,), (1, 2)):
            alike |= flat @ np.flip(turned, flips).reshape(flat.shape).T > NEAR_COPY_CORRELATION
    return csgraph.connected_components(alike, directed=False)[1]


def split(
    examples: Sequence[Example], validation_share: float, hold_out: Sequence[str] = ()
) -> tuple[list[Example], list[Example]]:
    """Training and validation examples. With `hold_out`, validation is those whose names contain one of its words."""
    cluster = clusters([example.architecture for example in examples])
    if hold_out:
        named = np.array([any(word.lower() in example.name.lower() for word in hold_out) for example in examples])
        validation, training = named, ~np.isin(cluster, cluster[named])
    else:
        validation = np.zeros(len(examples), dtype=bool)
        groups = np.array([example.group for example in examples])
        # Ordered by a hash of the name, so that adding drawings moves few others across the split.
        for index in np.argsort([hashlib.sha256(example.name.encode()).hexdigest() for example in examples]):
            grown = validation | (cluster == cluster[index])
            own = groups == groups[index]
            wanted = np.ceil(validation_share * own.sum())
            if validation[own].sum() < wanted and grown[own].sum() <= 1.25 * wanted + 1 and not grown.all():
                validation = grown
        training = ~validation
        if validation_share and not validation.any():
            raise TrainingError("training.too_few_plans", plans=len(examples))
    if hold_out and not (training.any() and validation.any()):
        code = "training.all_held_out" if validation.any() else "training.none_held_out"
        raise TrainingError(code, words=str(list(hold_out)))
    return list(compress(examples, training)), list(compress(examples, validation))


def _thumbnail(plan: Architecture) -> Floats:
    """The walls stretched to a square, with zero mean and unit length."""
    pixels = wall_pixels(work_out(plan).pieces)
    counts = np.histogramdd(pixels.centres, bins=THUMBNAIL_PX, weights=pixels.area_mm2)[0]
    blurred = ndimage.gaussian_filter(counts, 0.7) - ndimage.gaussian_filter(counts, 4)
    return (blurred - blurred.mean()) / np.linalg.norm(blurred - blurred.mean())
