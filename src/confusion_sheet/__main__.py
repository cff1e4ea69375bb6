"""The process around the command line: quick to start, and quiet when it is cut short."""

import codecs
import gc
import io
import os
import sys


def run() -> None:
    # A run is short and mostly imports, which the collector only slows down.
    gc.set_threshold(300_000, 100, 100)  # rare, but often enough to free the workbooks already read
    if sys.platform == "linux":
        _respect_memory_cap()
    codecs.register_error("plainly", _plainly)
    for name in "stdout", "stderr":
        if (stream := getattr(sys, name)) is None:  # closed by whoever started us
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plainly")

    try:
        from .cli.commands import main

        status = main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = 141
    except OSError as error:
        print(f"error: {error.strerror or error}. Check where the output goes.", file=sys.stderr, flush=True)
        status = 1
    os._exit(status)  # everything is written and closed; tearing the interpreter down takes a fifth as long again


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """What an encoding lacks: a dash becomes a hyphen, and anything else its code."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].replace("–", "-").replace("—", "-")
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def _respect_memory_cap() -> None:
    """glibc reserves 64 MB of addresses for each of polars' threads, and polars aborts when `ulimit -v` runs out."""
    import resource

    if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(-8, 1)  # M_ARENA_MAX
        os.environ.setdefault("POLARS_MAX_THREADS", "2")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


if __name__ == "__main__":
    run()
