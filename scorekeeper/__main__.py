"""The `yacht` command, also run as `python -m scorekeeper`."""

import gc
import sys

# A command lives for a moment and makes next to no garbage. Looking for some while libraries
# load, and again on the way out, would cost about a sixth of that moment.
GC_THRESHOLD = 100_000


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    try:
        from scorekeeper.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    main()
