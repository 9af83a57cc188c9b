"""spark-submit jobs/nightly.py INPUT_ROOT OUTPUT_ROOT [options]: the same as `textsum nightly`."""

import sys

from textsum_jobs.cli import main

if __name__ == "__main__":
    sys.exit(main(["nightly", *sys.argv[1:]]))
