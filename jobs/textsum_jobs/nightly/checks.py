"""What a summarized day must pass to be published. Each check raises RunError."""

from textsum_jobs.errors import RunError
from textsum_jobs.filesystem import FileSystem, shown
from textsum_jobs.manifest import Manifest
from textsum_jobs.nightly.survey import Day
from textsum_jobs.overview import causes_of
from textsum_jobs.reading.files import by_format
from textsum_jobs.settings import FileSettings

_RECORD_ENDS = b"}] \t\r\n\0"


def refuse_unusable(made: Manifest, limit: float) -> None:
    articles = made["counts"]["articles"]
    unusable = articles - min(by_status["ok"] for by_status in made["counts"]["methods"].values())
    if unusable and unusable / articles > limit:
        raise RunError(
            f"{unusable:,} of {articles:,} rows ({unusable / articles:.1%}) are unusable, and --max-unusable "
            f"is {limit:g}; {causes_of(made)[0]}"
        )


def refuse_shrinking(day: Day, articles: int) -> None:
    """Files that were only merged or renamed pass, as the rows are all there."""
    before = day.output["counts"]["articles"] if day.output else 0
    if articles < before and (lost := day.lost_files()):
        others = f" and {len(lost) - 1:,} more files" if lost[1:] else ""
        raise RunError(
            f"its input has lost {lost[0]}{others}, so it would shrink from {before:,} to {articles:,} "
            f"articles; if that is meant, run with --date {day.date} --force"
        )


def refuse_cut_records(fs: FileSystem, day: Day, made: Manifest, settings: FileSettings) -> None:
    """A cut Parquet or gzip file cannot be read at all, but cut JSON Lines only have a bad last line."""
    if not made["counts"]["malformed"]:
        return
    for file in by_format(day.files, settings.input_format).get("jsonl", ()):
        is_plain = file.size and not file.name.lower().endswith((".gz", ".bz2"))
        if is_plain and fs.read(file.path, start=file.size - 1)[:1] not in _RECORD_ENDS:
            raise RunError(f"{shown(file.path)} ends in the middle of a line; is it half uploaded?")
