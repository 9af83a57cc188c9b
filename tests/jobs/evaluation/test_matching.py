from textsum_jobs.evaluation.matching import Ledger, match


def summary(key, text, method="m", day=None):
    return key, day, method, [] if text is None else [text], None


def reference(key, *texts, day=None):
    return key, day, None, list(texts), None


def matched(rows, by_day=False):
    ledger = Ledger()
    pairs = [pair for article in match(rows, ledger, by_day) for pair in article]
    return [(pair.id, pair.day, pair.summary, pair.references) for pair in pairs], ledger


def test_every_row_is_scored_or_counted():
    rows = [summary(None, "甲"), reference(None, "甲"), reference("1", "乙"), summary("1", None)]
    rows += [summary("1", None), reference("1", "乙"), summary("2", "丙"), reference("3", "丁")]
    rows += [reference("4"), summary("4", "戊")]
    pairs, ledger = matched(rows)
    assert pairs == [("1", None, None, ["乙"])]
    assert ledger.ids == {
        "unmatched_summaries": ["(null)", "2 (m)", "4 (m)"],
        "unmatched_references": ["(null)", "3"],
        "repeated_summaries": ["1 (m)"],
        "repeated_references": ["1"],
        "blank_references": ["4"],
    }
    assert len(rows) == 2 * len(pairs) + sum(ledger.counts[kind] for kind in ledger.ids)


def test_differing_contents_conflict_only_under_one_key():
    rows = [
        summary("1", "甲"),
        summary("1", "乙", method="n"),
        summary("1", "丙", day="d"),
        reference("1", "丁"),
    ]
    assert not matched(rows)[1].ids
    _, ledger = matched([*rows, summary("1", "乙"), reference("1", "戊")])
    assert ledger.ids == {"conflicting_summaries": ["1 (m)"], "conflicting_references": ["1"]}


def test_a_reference_with_a_day_serves_that_day_only():
    summaries = [summary("1", "甲", day="a"), summary("1", "乙", day="b")]
    assert [pair[3] for pair in matched([*summaries, reference("1", "丙")])[0]] == [["丙"], ["丙"]]
    pairs, ledger = matched([*summaries, reference("1", "丙", day="b"), reference("1", "丁", day="c")], True)
    assert pairs == [("1", "b", "乙", ["丙"])]
    assert ledger.ids == {"unmatched_summaries": ["1 (a, m)"], "unmatched_references": ["1 (c)"]}


def test_the_ids_shown_do_not_depend_on_the_partitions():
    rows = [summary(f"{number:02}", "甲") for number in range(40)]
    assert matched(rows[1::2])[1] + matched(rows[::2])[1] == matched(rows)[1]
