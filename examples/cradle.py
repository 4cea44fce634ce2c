#!/usr/bin/env python3
"""cradle.c in Python: runs Newton's cradle through ctypes, and prints where each ball ends."""

import ctypes
import sys
from collections.abc import Callable
from contextlib import ExitStack
from ctypes import POINTER, c_bool, c_char, c_char_p, c_double, c_int, c_int64, c_size_t, c_void_p


class Error(ctypes.Structure):
    _fields_ = (("code", c_int), ("message", c_char * 1024))


class Number(ctypes.Structure):
    _fields_ = (("decimal", c_char_p), ("exact", c_char_p), ("value", c_double))


carom = ctypes.CDLL("libcarom.so.1")


def declare(name: str, result: type | None, *arguments: type) -> None:
    function = getattr(carom, name)
    function.restype, function.argtypes = result, arguments


declare("carom_example_read", c_void_p, c_char_p, POINTER(Error))
declare("carom_document_set", c_bool, c_void_p, c_char_p, c_char_p, POINTER(Error))
declare("carom_document_free", None, c_void_p)
declare("carom_world_new", c_void_p, c_void_p, POINTER(Error))
declare("carom_world_ball_count", c_size_t, c_void_p)
declare("carom_world_id", c_char_p, c_void_p, c_size_t)
declare("carom_world_free", None, c_void_p)
declare("carom_run_new", c_void_p, c_void_p, c_void_p, POINTER(Error))
declare("carom_run_advance", c_int, c_void_p)
declare("carom_run_collisions", c_int64, c_void_p)
declare("carom_run_position", c_bool, c_void_p, c_size_t, c_int, POINTER(Number))
declare("carom_run_velocity", c_bool, c_void_p, c_size_t, c_int, POINTER(Number))
declare("carom_run_free", None, c_void_p)
declare("carom_status_name", c_char_p, c_int)
declare("carom_number_clear", None, POINTER(Number))


def call(function: Callable[..., int | None], *arguments: object) -> int:
    """For a call whose last argument is an error."""
    error = Error()
    result = function(*arguments, error)
    if not result:
        sys.exit(error.message.decode())
    return result


def print_ball(world: int, run: int, ball: int) -> None:
    x, vx = Number(), Number()
    if carom.carom_run_position(run, ball, 0, x) and carom.carom_run_velocity(run, ball, 0, vx):
        name = carom.carom_world_id(world, ball).decode()
        print(f"{name}: x = {(x.exact or x.decimal).decode()}, vx = {vx.decimal.decode()}")
    carom.carom_number_clear(x)
    carom.carom_number_clear(vx)


def main() -> None:
    with ExitStack() as owned:
        document = call(carom.carom_example_read, b"cradle")
        owned.callback(carom.carom_document_free, document)
        call(carom.carom_document_set, document, b"speed", b"sqrt(2)")
        world = call(carom.carom_world_new, document)
        owned.callback(carom.carom_world_free, world)
        run = call(carom.carom_run_new, world, None)
        owned.callback(carom.carom_run_free, run)

        status = carom.carom_status_name(carom.carom_run_advance(run)).decode()
        print(f"{status} after {carom.carom_run_collisions(run)} collisions")
        for ball in range(carom.carom_world_ball_count(world)):
            print_ball(world, run, ball)


if __name__ == "__main__":
    main()
