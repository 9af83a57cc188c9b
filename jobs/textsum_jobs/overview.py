"""A run's counts, as the terminal shows them."""

from textsum_jobs.manifest import Manifest

_CAUSES_SHOWN = 5


def facts_of(manifest: Manifest) -> list[tuple[str, object]]:
    counts = manifest["counts"]
    facts: list[tuple[str, object]] = [
        ("articles", counts["articles"]),
        ("methods", ", ".join(counts["methods"])),
        ("rows", counts["rows"]),
    ]
    facts += [(f"  {status}", rows) for status, rows in counts["status"].items() if rows]
    notable = {"malformed lines": "malformed", "null ids": "null_ids", "repeated ids": "repeated_ids"}
    facts += [(label, counts[name]) for label, name in notable.items() if counts[name]]
    seconds = manifest["timings"]["total_seconds"]
    rate = counts["articles"] / seconds
    return [*facts, ("articles a second", f"{rate:,.{1 if rate < 10 else 0}f} (in {seconds:.1f} s)")]


def causes_of(manifest: Manifest) -> list[str]:
    """Why rows are not ok, a line for each of the first few causes."""
    return [f"{cause['status']}: {cause['detail']}" for cause in manifest["causes"][:_CAUSES_SHOWN]]
