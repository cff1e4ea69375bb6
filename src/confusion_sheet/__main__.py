"""The process around the command line: quick to start, and quiet when it is cut short."""

import codecs
import errno
import gc
import io
import os
import signal
import sys

_PLAIN = str.maketrans({"–": "-", "—": "-", "↓": "v", "→": ">"})


class Terminated(KeyboardInterrupt):
    """A request to stop, raised so that temporary files are deleted on the way out."""


def run() -> None:
    # A run is short and mostly imports, which the collector only slows down.
    gc.set_threshold(300_000, 100, 100)  # rare, but often enough to free the workbooks already read
    if sys.platform == "linux":
        _respect_memory_cap()
    for name in "SIGTERM", "SIGHUP":
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) == signal.SIG_DFL:  # nohup ignores SIGHUP
            signal.signal(number, _terminate)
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
    except Terminated as request:
        status = 128 + request.args[0]
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        status = _status_after(error)
    # Everything is written and closed, and tearing the interpreter down is slow.
    os._exit(status)


def _terminate(number: int, frame: object) -> None:
    raise Terminated(number)


def _status_after(error: OSError) -> int:
    """The readers and the writer explain their own errors, so this one came from printing."""
    closed_on_windows = os.name == "nt" and error.errno == errno.EINVAL
    if isinstance(error, BrokenPipeError) or closed_on_windows:
        return 141
    print(
        f"error: {error.strerror or error}. Check where the output goes.",
        file=sys.stderr,
        flush=True,
    )
    return 1


def _plainly(error: UnicodeError) -> tuple[str, int]:
    """What an encoding lacks: a dash becomes a hyphen, and anything else its code."""
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end].translate(_PLAIN)
    return lacking.encode("ascii", "backslashreplace").decode(), error.end


def _respect_memory_cap() -> None:
    """glibc reserves 64 MB for each of polars' threads, which abort if `ulimit -v` runs out."""
    import resource

    if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
        import ctypes

        if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
            mallopt(-8, 1)  # M_ARENA_MAX
        os.environ.setdefault("POLARS_MAX_THREADS", "2")
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


if __name__ == "__main__":
    run()
