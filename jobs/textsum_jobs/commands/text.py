"""Summarize one article from FILE or standard input. Needs no Java.

examples:
  textsum text article.txt
  textsum text page.html --title '河西大桥通车' --max-chars 80 --json
  textsum text article.txt --method bm25_tfpos --explain --graph graph.svg
"""

import argparse
import atexit
import gc
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from textsum_core.columns import EncodingSettings
from textsum_core.errors import InputError
from textsum_core.resources import Resources, read_local
from textsum_core.results import Result
from textsum_core.settings import Settings
from textsum_jobs.errors import RunError
from textsum_jobs.terminal import printable

if TYPE_CHECKING:
    from textsum_core.explanation import Explanation

SETTINGS = (Settings, EncodingSettings)
MOST_DRAWN_SENTENCES = 200


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", nargs="?", help="plain text, HTML or Markdown; - is standard input"
    )
    parser.add_argument("--title", help="the article's title")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each method")
    parser.add_argument("--explain", action="store_true", help="show each sentence's score and its parts")
    parser.add_argument("--graph", metavar="FILE", help="draw the sentence graph to this .svg file")


def run(arguments: argparse.Namespace, settings: Settings, encoding: EncodingSettings) -> int:
    if arguments.graph and (len(settings.method) > 1 or not arguments.graph.lower().endswith(".svg")):
        raise InputError("--graph takes the name of an .svg file, and one --method")
    text = _read(arguments.file, encoding.encoding)
    # Nearly all objects of this short run come from imports, and hold no garbage worth searching for.
    gc.set_threshold(1_000_000)
    atexit.register(gc.freeze)

    from textsum_core.explanation import explain
    from textsum_core.pipeline import Pipeline

    pipeline = Pipeline(settings, Resources.load(settings))
    results = [found[0] for found in pipeline.run([text], [arguments.title])]
    for method, result in zip(settings.method, results, strict=True):
        explanation = None
        if arguments.explain or arguments.graph:
            explanation = explain(pipeline, method, text, arguments.title, result)
        if arguments.json:
            print(_as_json(method, result, explanation if arguments.explain else None))
        elif result.summary is not None:
            print(printable(f"[{method}] {result.summary}" if len(results) > 1 else result.summary))
            if explanation and arguments.explain:
                _print_scores(explanation)
        if explanation and arguments.graph and result.status == "ok":
            _draw(explanation, arguments.graph)
    if results[0].keywords and not arguments.json:
        print(printable(f"keywords: {', '.join(results[0].keywords)}"))
    if failed := [result for result in results if result.status != "ok"]:
        raise (RunError if failed[0].status == "error" else InputError)(
            f"{failed[0].status}: {failed[0].detail}"
        )
    return 0


def _read(file: str | None, encoding: str) -> str:
    if file is None and sys.stdin.isatty():
        raise InputError("give a FILE, or pipe an article in")
    piped = file is None or file == "-"
    try:
        return (sys.stdin.buffer.read() if piped else read_local(str(file))).decode(encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{'standard input' if piped else file} is not {encoding} (byte {error.start});"
            " name its encoding, as in --encoding gb18030 or --encoding utf-16"
        ) from None


def _as_json(method: str, result: Result, explanation: "Explanation | None") -> str:
    fields: dict[str, Any] = {"method": method, **msgspec.structs.asdict(result)}
    fields["spans"] = [span._asdict() for span in result.spans]
    if explanation:
        fields["sentences"] = [sentence._asdict() for sentence in explanation.sentences]
    return json.dumps(fields, ensure_ascii=False)


def _print_scores(explanation: "Explanation") -> None:
    parts = max((list(sentence.parts) for sentence in explanation.sentences), key=len)
    print(f"\n     #{''.join(f'{name:>11}' for name in ['score', *parts])}  sentence (* chosen)")
    for number, sentence in enumerate(explanation.sentences, 1):
        values = [sentence.score, *map(sentence.parts.get, parts)]
        cells = "".join(f"{'-' if value is None else format(value, '.4f'):>11}" for value in values)
        print(printable(f"{'*' if sentence.chosen else ' '}{number:>5}{cells}  {sentence.text}"))
    print()


def _draw(explanation: "Explanation", path: str) -> None:
    from textsum_jobs.sentence_graph import draw

    if len(explanation.sentences) > MOST_DRAWN_SENTENCES:
        raise InputError(f"--graph draws at most {MOST_DRAWN_SENTENCES} sentences")
    if explanation.graph is None:
        raise InputError("this method has no sentence graph; try --method bm25_tfpos")
    try:
        Path(path).expanduser().write_text(draw(explanation.sentences, explanation.graph()), "utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
