"""What a server asks of its own process, for as long as it runs."""

import gc
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# A service manager sends the first, and closing the terminal one of the others.
_STOPS = ("SIGTERM", "SIGHUP", "SIGBREAK")
_FILES_A_CONNECTION, _OTHER_FILES = 3, 500


@contextmanager
def stopping_tidily() -> Iterator[None]:
    """Treat every request to stop as Ctrl-C, so that requests finish and each campaign is left as one whole file."""
    stops = [getattr(signal, name) for name in _STOPS if hasattr(signal, name)]
    # Under nohup a closed terminal is to be ignored. Only the main thread may handle a signal.
    heard = [stop for stop in stops if signal.getsignal(stop) != signal.SIG_IGN]
    is_main = threading.current_thread() is threading.main_thread()
    before = {stop: signal.signal(stop, signal.default_int_handler) for stop in heard if is_main}
    try:
        yield
    finally:
        for stop, handler in before.items():
            signal.signal(stop, handler)


@contextmanager
def tuned(connections: int) -> Iterator[None]:
    """For many short replies beside a few long ones."""
    _allow_files(connections * _FILES_A_CONNECTION + _OTHER_FILES)
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    # A poll gives up the GIL a dozen times, and by default a thread that is rendering then keeps it for 5 ms.
    sys.setswitchinterval(0.001)
    # By default pages' passing objects bring on a full collection every few seconds, of 0.2 s on a large map.
    gc.set_threshold(20_000)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)


def _allow_files(wanted: int) -> None:
    """macOS starts a program with 256. Past them, not even a campaign's own file could be opened."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard) if hard >= 0 else wanted, hard))
