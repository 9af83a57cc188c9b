"""spark-submit jobs/evaluate.py SUMMARIES REFERENCES OUTPUT [options]: the same as `textsum evaluate`."""

import sys

from textsum_jobs.cli import main

if __name__ == "__main__":
    sys.exit(main(["evaluate", *sys.argv[1:]]))
