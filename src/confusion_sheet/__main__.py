"""The process around the command line: quick to start, and quiet when it is cut short."""

import gc
import io
import os
import sys


def run() -> None:
    # A run is short and mostly imports, which the collector and idle BLAS threads only slow down.
    gc.set_threshold(300_000, 100, 100)  # rare, but often enough to free the workbooks already read
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "linux":
        _respect_memory_cap()
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for consoles that cannot show a name

    try:
        from .cli.commands import main

        status = main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = 141
    os._exit(status)  # everything is written and closed; tearing the interpreter down takes 20 ms more


def _respect_memory_cap() -> None:
    """glibc reserves 64 MB of addresses for each of polars' threads, and polars aborts when `ulimit -v` runs out."""
    import resource

    if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(-8, 1)  # M_ARENA_MAX
        os.environ.setdefault("POLARS_MAX_THREADS", "2")


if __name__ == "__main__":
    run()
