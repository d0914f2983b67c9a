"""Loads the shared library as an engine loads a plugin: by name, with no header and no linker."""

import ctypes
import sys
from ctypes import POINTER, byref, c_char_p, c_size_t, c_uint32, c_void_p

OK, OPEN_NOT_EQUAL = 0, 3


class Grid(ctypes.Structure):
    _fields_ = [
        ("cells", c_char_p), ("len", c_size_t), ("rows", c_uint32), ("cols", c_uint32),
        ("row_stride", c_size_t), ("cell_stride", c_size_t), ("format", c_uint32), ("open_when", c_uint32),
        ("value", c_uint32), ("mask", c_uint32), ("set", c_void_p), ("set_len", c_size_t),
        ("last", c_uint32), ("walls", c_void_p), ("walls_len", c_size_t),
    ]


def top_count(library: ctypes.CDLL, rows: list[bytes]) -> int:
    cells = b"".join(rows)
    grid = Grid(cells, len(cells), len(rows), len(rows[0]), open_when=OPEN_NOT_EQUAL, value=ord("#"))
    library.gp_top_count_scratch.restype = c_size_t
    scratch = ctypes.create_string_buffer(library.gp_top_count_scratch(grid.cols))
    count = c_uint32()
    ask = library.gp_reachable_top_count
    ask.argtypes = [POINTER(Grid), c_uint32, c_uint32, c_void_p, c_size_t, POINTER(c_uint32)]
    assert ask(byref(grid), 0, 0, scratch, len(scratch), byref(count)) == OK
    return count.value


assert top_count(ctypes.CDLL(sys.argv[1]), [b"..#.", b"#.#.", b"...#"]) == 3
