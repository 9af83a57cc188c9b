"""Whether a day was made as it would be made now. Only what can move a result counts."""

from typing import Any

from textsum_jobs.manifest import Manifest

# These count by their content, which is in the manifest's hashes.
_PATHS = ("user_dict", "stop_words", "vectors", "model")
_TEXT_LIBRARIES = ("textsum", "rjieba", "jieba", "opencc", "selectolax")
# What only one method reads, by the start of its name.
_READ_BY = {
    "learned": ("whole_sentences", "model_", "bundled_"),
    "wmd": ("vectors",),
    "wust": ("wust",),
    "bm25": ("bm25",),
}


def changes(made_with: Manifest, current: Manifest) -> list[str]:
    """What differs between a day's manifest and `SummaryJob.recipe()`, in words."""
    before, now = _essentials(made_with), _essentials(current)
    return [
        f"the content of {name}"
        if name in made_with["hashes"] | current["hashes"]
        else f"{name} ({before.get(name)} -> {now.get(name)})"
        for name in before | now
        if before.get(name) != now.get(name)
    ]


def _essentials(recipe: Manifest) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in recipe["settings"].items():
        if isinstance(value, dict):
            found |= {f"{name}.{key}": constant for key, constant in value.items()}
        elif name not in _PATHS:
            found[name] = value
    found |= recipe["hashes"]
    found |= {f"version of {name}": recipe["versions"].get(name) for name in _TEXT_LIBRARIES}
    for name in ("method", "keep_column", "boilerplate_skip"):
        found[name] = sorted(found[name])
    for name in ("id", "title"):
        if found[f"{name}_column"] is None:
            found[f"{name}_column"] = name
    if not found["keywords"]:
        found["keyword_method"] = None
    used = {*found["method"], found["keyword_method"]}
    unread = tuple(start for method, starts in _READ_BY.items() if method not in used for start in starts)
    return {name: value for name, value in found.items() if not name.startswith(unread)}
