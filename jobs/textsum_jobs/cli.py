"""The `textsum` command: finds the command, resolves its settings, and turns errors into exit statuses."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType

from textsum_core.errors import InputError
from textsum_jobs.commands import COMMANDS
from textsum_jobs.errors import RunError, cause_of
from textsum_jobs.terminal import log

EXAMPLES = """examples:
  textsum summarize articles.parquet out
  textsum show out
  textsum text article.txt --max-chars 80
  textsum summarize --help

exit status: 0 done, 1 the run failed, 2 wrong call or input"""


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A bare locale must not fail a run that prints Chinese.
            encoding = "utf-8" if stream.encoding == "ascii" else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        if not arguments or arguments[0] not in COMMANDS:
            return _overview(arguments)
        status = _run(arguments[0], arguments[1:])
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        log("textsum: interrupted")
        return 128 + signal.SIGINT
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except Exception as error:
        if "--verbose" in arguments:
            sys.excepthook(type(error), error, error.__traceback__)
        foreseen = isinstance(error, InputError | RunError)
        log(f"textsum: {error}" if foreseen else f"textsum: {cause_of(error)} (--verbose shows more)")
        return 2 if isinstance(error, InputError) else 1


def _module(name: str) -> ModuleType:
    return import_module(f"textsum_jobs.commands.{name}")


def _run(name: str, arguments: list[str]) -> int:
    from textsum_jobs import config, flags

    command = _module(name)
    description, _, examples = (command.__doc__ or "").partition("\nexamples:")
    parser = argparse.ArgumentParser(
        prog=f"textsum {name}",
        description=description,
        epilog=examples and f"examples:{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_arguments(parser)
    positional = [action.metavar or action.dest.upper() for action in parser._get_positional_actions()]
    parser.usage = f"%(prog)s {' '.join(map(str, positional))} [options]"
    parser.add_argument("--config", metavar="FILE", help="TOML file of settings; flags beat it")
    parser.add_argument("--verbose", action="store_true", help="show Spark's log and tracebacks")
    for kind in command.SETTINGS:
        flags.add_flags(parser, kind)
    parsed = parser.parse_intermixed_args(arguments)
    every_kind = (kind for other in COMMANDS for kind in _module(other).SETTINGS)
    settings = config.resolve_all(command.SETTINGS, flags.given(parsed), parsed.config, every_kind)
    return int(command.run(parsed, *settings))


def _overview(arguments: list[str]) -> int:
    """Answer a call that names no command: help, the version, or an error that lists the commands."""
    parser = argparse.ArgumentParser(
        prog="textsum",
        description="Summaries and keywords for Chinese news and blogs, from one article to a corpus.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        commands.add_parser(name, help=purpose)
    if parser.parse_args(arguments).version:
        from importlib.metadata import version

        print(f"textsum {version('textsum')}")
        return 0
    parser.print_help(sys.stderr)
    return 2
