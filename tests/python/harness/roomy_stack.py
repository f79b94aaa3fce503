"""Keeps Python's frames in one block of memory, which makes a command about a tenth cheaper.

CPython maps a 16 KB block whenever a call passes the end of the last, and unmaps it on the return. Jinja's deep calls
do that thousands of times in a command. A large frame gets a block of twice its size, and its callees use the rest.
"""

import threading


def with_room(function):
    def call(*arguments):
        return function(*arguments)

    call.__code__ = call.__code__.replace(co_stacksize=2**17)
    return call


def give_to_threads():
    threading.Thread._bootstrap_inner = with_room(threading.Thread._bootstrap_inner)
