"""Weights are good only while each channel means what it meant in training. `reference.py` records that."""

import json

import pytest
from model.reference import RECORD, SAMPLES, channel_moments, layouts
from support.flats import iou

from cadwall.building.architecture import Wall
from cadwall.model.encoding import ENCODING_VERSION, END_CHANNELS, SIDE_CHANNELS

RECORDED = json.loads(RECORD.read_text())


def as_walls(rows):
    return [Wall((x0, y0), (x1, y1), thickness_mm) for x0, y0, x1, y1, thickness_mm in rows]


def test_the_record_is_of_this_encoding():
    assert RECORDED["encoding version"] == ENCODING_VERSION
    assert [name for name in RECORDED if name in channel_moments()] == list(channel_moments())


def test_no_channel_has_changed_its_meaning():
    changed = [name for name, found in channel_moments().items() if found != pytest.approx(RECORDED[name], abs=0.01)]
    assert changed == []


def test_the_samples_exercise_every_channel():
    names = (*END_CHANNELS, *SIDE_CHANNELS)
    assert len(set(names)) == len(names)
    # An end faces only thick walls and windows, so two channels are always zero.
    assert [name for name in names if RECORDED[name][1] < 0.02] == ["facing_thin_wall", "facing_gap"]


@pytest.mark.parametrize("sample", SAMPLES)
def test_a_samples_layout_has_not_shifted(sample):
    for name, rows in layouts(sample).items():
        assert iou(as_walls(rows), as_walls(RECORDED[f"{sample}: {name}"])) > 0.97
