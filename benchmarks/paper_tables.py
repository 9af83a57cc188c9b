"""Refresh the tables in docs/papers.md.

    python benchmarks/paper_tables.py vectors.txt ../shared/corpora/{news,blogs}_dev.parquet

For each corpus NAME.parquet it runs `textsum papers`, and puts the result between the page's comments
`NAME` and `end`. The page's findings are prose: check them against the new tables.
"""

import argparse
import tempfile
from pathlib import Path

from timing import TEXTSUM, python

PAGE = Path(__file__).parents[1] / "docs" / "papers.md"
END = "<!-- end -->"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("vectors", help="from train_vectors.py")
    parser.add_argument("corpora", nargs="+", type=Path)
    arguments = parser.parse_args()

    for corpus in arguments.corpora:
        start = f"<!-- {corpus.stem} -->"
        if start not in PAGE.read_text(encoding="utf-8"):
            parser.error(f"{PAGE} has no comment {start}")
        with tempfile.TemporaryDirectory() as folder:
            python(*TEXTSUM, "papers", corpus, f"{folder}/out", "--vectors", arguments.vectors)
            tables = Path(folder, "out", "tables.md").read_text(encoding="utf-8")
        before, _, rest = PAGE.read_text(encoding="utf-8").partition(start)
        PAGE.write_text(f"{before}{start}\n{tables}\n{END}{rest.partition(END)[2]}", encoding="utf-8")


if __name__ == "__main__":
    main()
