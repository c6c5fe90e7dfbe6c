"""The files that cadwall reads and writes."""
