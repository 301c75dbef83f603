"""How big a table may be. The largest still fits in a browser's 32-bit memory."""

MAX_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 300_000_000
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000

# A full table still has room for its header, titles and notes.
SPARE_ROWS = 1_000


def check_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"The file is larger than the limit of {MAX_BYTES // 10**6} MB.")


def check_shape(rows: int, columns: int, subject: str = "The table") -> None:
    """Refuse a grid that is too large, before anything of its size is built."""
    for count, limit, spare, noun in (
        (rows, MAX_ROWS, SPARE_ROWS, "rows"),
        (columns, MAX_COLUMNS, 0, "columns"),
        (rows * columns, MAX_CELLS, MAX_COLUMNS, "cells"),
    ):
        if count > limit + spare:
            raise ValueError(f"{subject} spans {count:,} {noun}; the limit is {limit:,}.")
