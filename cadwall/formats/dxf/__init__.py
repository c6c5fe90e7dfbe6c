"""Reading and writing drawings: the only package that imports ezdxf."""
