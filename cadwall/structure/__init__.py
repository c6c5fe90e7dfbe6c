"""From a layout of shear walls to a framed, analysed and checked `Structure`."""
