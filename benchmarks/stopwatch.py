"""Runs a command and prints its exit status, wall time, CPU time and peak memory: stopwatch.py LOG COMMAND...

It is a process of its own because a child's peak memory starts from its parent's, and the harness's is large.
"""

import json
import os
import sys
import time

MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


def main(log: str, *command: str) -> None:
    output = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o644)
    redirects = [(os.POSIX_SPAWN_DUP2, output, stream) for stream in (1, 2)]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=redirects), 0)
    seconds = time.perf_counter() - started
    cpu_seconds = usage.ru_utime + usage.ru_stime
    print(json.dumps([os.waitstatus_to_exitcode(status), seconds, cpu_seconds, usage.ru_maxrss * MAXRSS_UNIT]))


if __name__ == "__main__":
    main(*sys.argv[1:])
