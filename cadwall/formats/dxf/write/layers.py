"""The layers that cadwall draws on, and the two on which the engineer answers."""

from typing import NamedTuple

from ezdxf.document import Drawing

WALLS = "S-SHEARWALL"
FILL = f"{WALLS}-FILL"
AXIS = f"{WALLS}-AXIS"
LABEL = f"{WALLS}-LABEL"
BEAM = f"{WALLS}-BEAM"
BEAM_LABEL = f"{WALLS}-BEAM-LABEL"
FLAG = f"{WALLS}-FLAG"
NOTE = f"{WALLS}-NOTE"
TABLE = f"{WALLS}-TABLE"
DATA = f"{WALLS}-DATA"
KEEP = f"{WALLS}-KEEP"
AVOID = f"{WALLS}-AVOID"


class _Style(NamedTuple):
    colour: int  # AutoCAD colour index; each reads on black and on white
    lineweight: int = 18  # hundredths of a millimetre
    on: bool = True


_STYLES = {
    WALLS: _Style(1, 50),
    FILL: _Style(13),
    AXIS: _Style(7),
    LABEL: _Style(7),
    BEAM: _Style(150, 35),
    BEAM_LABEL: _Style(150, on=False),
    FLAG: _Style(30, 35),
    NOTE: _Style(7),
    TABLE: _Style(7),
    DATA: _Style(8, on=False),
    KEEP: _Style(94, 50),
    AVOID: _Style(6, 35),
}
_OPTION_COLOURS = (200, 130, 40, 94, 170)


def option_layer(option: int) -> str:
    return WALLS if option == 1 else f"{WALLS}-OPTION-{option}"


def add_layers(document: Drawing, options: int) -> None:
    """A layer that exists keeps the look that the user gave it, but the layout on show is always the best."""
    others = {option_layer(n): _Style(_OPTION_COLOURS[(n - 2) % 5], 50, on=False) for n in range(2, options + 1)}
    for name, style in (_STYLES | others).items():
        if name not in document.layers:
            document.layers.add(name, color=style.colour, lineweight=style.lineweight)
        elif name != WALLS and name not in others:
            continue
        layer = document.layers.get(name)
        layer.thaw()
        layer.on() if style.on else layer.off()
