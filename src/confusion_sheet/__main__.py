"""The process around the command line: quick to start, and quiet when it is cut short."""

import gc
import io
import os
import sys


def run() -> None:
    # A run is short and mostly imports, which the collector and idle BLAS threads only slow down.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # for consoles that cannot show a name

    try:
        from .cli import main

        status = main()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        status = 141
    os._exit(status)  # everything is written and closed; tearing the interpreter down takes 20 ms more


if __name__ == "__main__":
    run()
