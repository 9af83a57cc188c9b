import random

import pytest

from tests.core import plain_formulas
from tests.core.articles import BRIDGE, generated, noisy
from textsum_core import Summarizer, split_sentences


def test_a_budget_is_filled_best_first_as_a_plain_loop_would():
    for text in generated(seed=2, count=60):
        sentences = split_sentences(text)
        scores = plain_formulas.scores("bm25_tfpos", sentences)
        order = sorted(range(len(sentences)), key=lambda i: -scores[i])
        if len(sentences[order[0]]) > 70:
            continue
        taken = []
        for i in order:
            bare = [sentences[j].replace(" ", "").replace("，", "") for j in [*taken, i]]
            if sum(len(sentences[j]) for j in [*taken, i]) <= 70 and bare[-1] not in bare[:-1]:
                taken.append(i)
        expected = "".join(sentences[i] for i in sorted(taken))
        assert Summarizer("bm25_tfpos", max_chars=70).summarize(text).summary == expected


@pytest.mark.parametrize("method", ["bm25_tfpos", "keyword_textrank", "lead"])
def test_summaries_keep_the_budget_and_their_spans(method):
    rng = random.Random(3)
    for text in noisy(seed=3, count=400):
        budget = rng.randint(1, 60)
        result = Summarizer(method, max_chars=budget).summarize(text)
        assert result.status == ("ok" if any(char.isalnum() for char in text) else "empty")
        if result.status == "ok":
            assert 0 < len(result.summary) <= budget
            pieces = "".join(result.text[span.start : span.end] for span in result.spans)
            assert pieces.replace(" ", "") == result.summary.replace(" ", "")
            places = [place for span in result.spans for place in span[:2]]
            assert places == sorted(places)


@pytest.mark.parametrize(("ratio", "count"), [(0.01, 1), (0.1, 2), (0.5, 8), (1, 15)])
def test_a_ratio_rounds_half_up(ratio, count):
    text = "".join(f"第{number}座大桥通车。" for number in range(15))
    assert len(Summarizer("keyword_textrank", ratio=ratio).summarize(text).spans) == count


def test_lead_stops_at_a_clause_end_and_never_skips():
    first = split_sentences(BRIDGE)[0]
    assert (
        Summarizer("lead", max_chars=len(first) + 10).summarize(BRIDGE).summary == first + "大桥全长两公里，"
    )
    assert (
        Summarizer("lead", max_chars=12).summarize("大桥通车。这条新的公交线路下周才开通。好。").summary
        == "大桥通车。"
    )


def test_a_cut_avoids_numbers_and_the_inside_of_quotes():
    lead = Summarizer("lead", max_chars=20)
    assert lead.summarize("今年以来，港口一共运出12,345吨粮食和很多煤炭。").summary == "今年以来，"
    assert lead.summarize("昨天，站长说“明早发车，不会晚点，请大家放心”。").summary == "昨天，"


def test_headings_and_english_do_not_run_into_the_next_sentence():
    lead = Summarizer("lead")
    assert lead.summarize("大桥通车\n\n全长两公里。\n票价不变。").summary == "大桥通车 全长两公里。票价不变。"
    assert lead.summarize("It opened today. It is long.").summary == "It opened today. It is long."
