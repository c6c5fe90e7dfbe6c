"""Text as Windows programs save it."""


def decoded(data: bytes) -> str:
    """By its byte-order mark, or else as UTF-8, or else as the GBK of Chinese Excel, WPS and Notepad."""
    from bs4 import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "gb18030"]).unicode_markup or ""
