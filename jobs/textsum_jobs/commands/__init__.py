"""The commands. Each is a line in COMMANDS and a module of that name in this package, which has:

- a docstring, shown by --help; what follows a line "examples:" is shown last;
- SETTINGS: a tuple of settings classes, whose fields become flags and config keys;
- add_arguments(parser): its positional arguments, and flags that are not settings;
- run(arguments, *settings) -> exit status: gets one resolved instance of each class in SETTINGS.

`run` raises InputError (status 2) or RunError (status 1). A module imports what is slow to load
(pyspark, pyarrow, numba, Rich) inside `run`, so that --help stays quick.
"""

COMMANDS = {
    "text": "summarize one article, without Spark",
    "summarize": "summarize a corpus on Spark",
    "evaluate": "score summaries against references, and write a report",
    "nightly": "summarize each day that is new or has changed",
    "train": "fit the learned summarizer or keywords to your own articles",
    "papers": "rerun the two papers' tables on a corpus with references",
    "show": "show a few results and the counts of a run",
}
