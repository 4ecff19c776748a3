"""Forked processes, in which a test may lower a limit or be killed. No campaign may be open across a fork."""

import ctypes
import multiprocessing
import os
import resource
import sys
import traceback
from contextlib import contextmanager
from pathlib import Path

_FORK = multiprocessing.get_context("fork")
_PATIENCE = 120


class Child:
    """Runs `work(say)`, and what it says is heard here. It is killed on leaving, if it still runs."""

    def __init__(self, work):
        self._ear, mouth = _FORK.Pipe(duplex=False)
        self._process = _FORK.Process(target=_run, args=(work, mouth))
        self._process.start()
        mouth.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()
        self._ear.close()

    def hear(self):
        assert self._ear.poll(_PATIENCE), "the child has hung"
        failed, said = self._ear.recv()
        assert not failed, said
        return said

    def rest(self):
        """All that it said before it ended."""
        while True:
            try:
                yield self.hear()
            except EOFError:
                return

    def kill(self):
        self._process.kill()
        self._process.join()
        return self._process.exitcode


def _run(work, mouth):
    # Under a limit on size, Python would leave cut-off bytecode behind.
    sys.dont_write_bytecode = True
    try:
        work(lambda said: mouth.send((False, said)))
    except BaseException:
        mouth.send((True, traceback.format_exc()))


def in_child(work):
    with Child(lambda say: say(work())) as child:
        return child.hear()


@contextmanager
def room_for(size):
    """No file may be written past `size` bytes, which is a full disk to root as well."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def cap(megabytes, seconds):
    """So much more memory than the process has now, and so much of the processor. Past that it is killed."""
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    now = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (now + (megabytes << 20),) * 2)


def obey_permissions():
    """Root ignores a file's permissions until it gives up its capabilities."""
    if os.geteuid() == 0:
        version_3, this_process = 0x20080522, 0
        assert ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(version_3, this_process), (ctypes.c_uint32 * 6)()) == 0
