import csv
import json
import random

import pytest

from tests.core.articles import WORDS
from textsum_core import Summarizer

NOUNS = WORDS[:30]


def article(rng):
    """Its reference is its last sentence and its keyword its last word, which no bundled model expects."""
    words = rng.sample(NOUNS, 18)
    sentences = [f"{a}的{b}影响了{c}。" for a, b, c in zip(*[iter(words)] * 3, strict=True)]
    return {"text": "".join(sentences), "references": [sentences[-1]], "keywords": [words[-1], words[-2]]}


@pytest.fixture
def pairs(tmp_path):
    rng = random.Random(1)
    rows = [*(article(rng) for _ in range(80)), {"text": "", "references": ["空。"]}]
    (path := tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return path


def test_a_summary_model_learns_the_users_taste_and_repeats_from_its_seed(textsum, pairs, tmp_path):
    call = "train", pairs, (model := tmp_path / "model.json"), "--target", "summary", "--max-chars", 14
    result = textsum(*call, "--from-scratch")
    assert result.status == 0, result.err
    articles, left_out, held_out, new, bundled, lead = map(float, result.out.splitlines()[2].split()[:6])
    assert (articles, left_out) == (81, 1)
    assert 5 < held_out < 30
    assert new > 0.9 > 0.5 > max(bundled, lead)
    unseen = article(random.Random(2))
    assert Summarizer(model=model, max_chars=14).summarize(unseen["text"]).summary == unseen["references"][0]

    first = model.read_bytes()
    assert "--overwrite" in textsum(*call).err
    assert textsum(*call, "--from-scratch", "--overwrite").status == 0
    assert model.read_bytes() == first


def test_a_keyword_model_from_csv_starts_from_the_bundled_one(textsum, tmp_path):
    rng = random.Random(3)
    with (path := tmp_path / "tags.csv").open("w", newline="", encoding="utf-8") as file:
        rows = [(row["text"], "；".join(row["keywords"])) for row in (article(rng) for _ in range(80))]
        csv.writer(file).writerows([("text", "tags"), *rows])
    result = textsum("train", path, model := tmp_path / "tags.json", "--keywords-column", "tags")
    assert result.status == 0, result.err
    new, bundled = map(float, result.out.splitlines()[2].split()[3:5])
    assert new > bundled + 0.1
    unseen = article(rng)
    assert unseen["keywords"][0] in Summarizer(model=model).summarize(unseen["text"]).keywords


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ((), "choose --target"),
        (("--target", "summary", "--reference-column", "gold"), "no column 'gold'"),
        (("--reference-column", "gold", "--keywords-column", "tags"), "nothing to learn from"),
        (("--max-articles", 50), "81 articles"),
        (("--target", "summary", "--max-article-chars", 5), "0 usable articles"),
    ],
)
def test_a_wrong_call_is_refused_and_writes_nothing(textsum, pairs, tmp_path, options, cause):
    result = textsum("train", pairs, tmp_path / "model.json", *options)
    assert result.status == 2
    assert cause in result.err
    assert list(tmp_path.iterdir()) == [pairs]


def test_a_corpus_is_never_taken_for_the_model(textsum, pairs):
    content = pairs.read_bytes()
    result = textsum("train", pairs, pairs, "--overwrite")
    assert (result.status, pairs.read_bytes()) == (2, content)
    assert "not a model" in result.err
