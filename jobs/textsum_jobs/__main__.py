import sys

from textsum_jobs.cli import main

sys.exit(main())
