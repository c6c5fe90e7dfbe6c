"""Line breaks that a converter left inside a text. A DXF has a line for each code and each value, so they derail it."""

import re

_GROUP_CODE = re.compile(rb"\s*-?\d{1,4}\s*")
_TEXT_CODES = frozenset({1, 3, 4, 302, 304, 1000})  # of texts, descriptions, leaders' texts and extended data
_LOOK_BACK_LINES = 16  # a remainder that is a number passes for a code, and the fault shows only some tags later
_MOST_BREAKS = 200  # in one text: more is other damage


def with_texts_rejoined(content: bytes) -> tuple[bytes, int]:
    """An ASCII DXF with each broken text on one line again, and the number of breaks. Other damage is left."""
    lines = content.splitlines()
    mended: list[bytes] = []
    position = breaks = rejoined = 0
    text_end = None  # where the last text ended, in `mended` and in `lines`
    while mended[-2:] != [b"0", b"EOF"]:
        if position >= len(lines) - 1:
            return content, 0
        if _GROUP_CODE.fullmatch(lines[position]):
            code = lines[position].strip()
            mended += [code, lines[position + 1]]
            position += 2
            if int(code) in _TEXT_CODES:
                text_end, rejoined = (len(mended), position), 0
        elif text_end and position - text_end[1] <= _LOOK_BACK_LINES and rejoined < _MOST_BREAKS:
            kept, remainder = text_end
            # Out of step, values pass for codes and codes for values. A word among the values shows it was in step.
            if not all(map(_GROUP_CODE.fullmatch, mended[kept + 1 :: 2])):
                return content, 0
            del mended[kept:]
            mended[-1] += b" " + lines[remainder] if lines[remainder] else b""
            position, breaks, rejoined = remainder + 1, breaks + 1, rejoined + 1
            text_end = kept, position
        else:
            return content, 0
    return b"\n".join([*mended, b""]), breaks
