"""spark-submit jobs/summarize.py INPUT OUTPUT [options]: the same as `textsum summarize`."""

import sys

from textsum_jobs.cli import main

if __name__ == "__main__":
    sys.exit(main(["summarize", *sys.argv[1:]]))
