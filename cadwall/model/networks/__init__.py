"""The networks. They import only torch and numpy, so that they train on a server with no CAD or GIS library."""
