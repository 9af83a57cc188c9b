"""Scores from the real ROUGE-1.5.5, and the maker of rouge_1_5_5.jsonl.

    python -m tests.core.rouge.perl_rouge

It needs the package rouge-metric, which ships the script, and Perl with XML::Parser
(Debian's libxml-parser-perl). The sample texts are model-written or random.
"""

import json
import random
import re
import shlex
import subprocess
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path

import rjieba

FIXTURE = Path(__file__).with_name("rouge_1_5_5.jsonl")
CHARACTER = re.compile(r"[〇\u3400-\u9fff\U00020000-\U0003ffff]|[a-z0-9à-öø-ɏ]+")
SCORE_LINE = re.compile(r"ROUGE-(\w+) Eval (\d+)\.\w+ R:([\d.]+) P:([\d.]+) F:([\d.]+)")

WRITTEN = [
    (["大桥通车"], [["大桥通车"]]),
    (["桥"], [["桥"]]),
    ([], [["大桥"]]),
    (["大桥通车。"], [["大桥通车。"], []]),
    (["甲乙。", "丙丁。"], [["丙丁。", "甲乙。"]]),
    (["好好好好"], [["好天"], ["天好。", "好好。"]]),
    (["3号线停运，GDP增长5.2%。"], [["地铁3号线今起停运。", "gdp增长5%。"]]),
    (
        ["河西大桥今天正式通车。", "大桥全长两公里，公交新增两条线路。"],
        [["河西大桥通车，全长两公里。"], ["两条公交线路今天开通。", "大桥正式通车！"], ["大桥通车了。"]],
    ),
    (
        ["站长说：“明早恢复发车。”", "乘客随后散去。"],
        [["车站明早恢复发车，乘客已经散去。"], ["站长称明早发车。", "滞留乘客随后离开车站。"]],
    ),
    (["用Spark 4读取Parquet文件。", "𠮷田写了示例。"], [["𠮷田用spark读取parquet。", "示例文件已发布。"]]),
]


def can_run():
    try:
        return (
            subprocess.run(["perl", "-MXML::Parser", "-MDB_File", "-e1"], capture_output=True).returncode == 0
        )
    except FileNotFoundError:
        return False


def tokens_of(sentence, unit):
    if unit == "char":
        return CHARACTER.findall(sentence.lower())
    return [word.lower() for word in rjieba.cut(sentence) if CHARACTER.search(word.lower())]


def perl_scores(cases, unit):
    """[precision, recall, f1] by metric, for each (candidate, references); a text is a list of sentences."""
    by_sentence, whole = _run(cases, unit, "\n"), _run(cases, unit, " ")
    return [
        {**split, "rouge-lsum": split["rouge-l"], "rouge-l": joined["rouge-l"]}
        for split, joined in zip(by_sentence, whole, strict=True)
    ]


def _run(cases, unit, between_sentences):
    from rouge_metric import perl_cmd

    perl_cmd.create_wordnet_db()
    numbers = defaultdict(count(1).__next__)
    with tempfile.TemporaryDirectory() as folder:
        listing = []
        for case, (candidate, references) in enumerate(cases):
            names = [f"{case}-{place}" for place in range(len(references) + 1)]
            for name, text in zip(names, [candidate, *references], strict=True):
                lines = [" ".join(str(numbers[token]) for token in tokens_of(line, unit)) for line in text]
                Path(folder, name).write_text(between_sentences.join(lines) + "\n")
            listing.append(" ".join(names))
        Path(folder, "listing").write_text("\n".join(listing) + "\n")
        options = shlex.split("-n 4 -2 4 -u -f A -p 0.5 -r 10 -d -z SPL listing X")
        command = ["perl", perl_cmd.ROUGE_EXEC, "-e", perl_cmd.ROUGE_DATA_HOME, *options]
        printed = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    scores = [{} for _ in cases]
    for metric, number, recall, precision, f1 in SCORE_LINE.findall(printed):
        scores[int(number) - 1][f"rouge-{metric.lower()}"] = [float(precision), float(recall), float(f1)]
    return scores


def random_cases(seed, number, longest):
    """Few letters, so that repeats and ties between subsequences abound."""
    rng = random.Random(seed)

    def text(letters):
        lengths = [rng.randint(1, longest) for _ in range(rng.randint(1, 4))]
        return ["".join(rng.choices(letters, k=length)) + "。" for length in lengths]

    pools = [rng.sample("甲乙丙丁戊己庚辛壬癸", 10) for _ in range(number)]
    return [
        (
            text(pool[: rng.randint(2, 8)]),
            [text(pool[1 : rng.randint(3, 10)]) for _ in range(rng.randint(1, 3))],
        )
        for pool in pools
    ]


def main():
    groups = {"char": WRITTEN + random_cases(1, 40, 12) + random_cases(2, 8, 300), "word": WRITTEN}
    with FIXTURE.open("w", encoding="utf-8") as file:
        for unit, cases in groups.items():
            for (candidate, references), scores in zip(cases, perl_scores(cases, unit), strict=True):
                row = {
                    "unit": unit,
                    "candidate": "".join(candidate),
                    "references": list(map("".join, references)),
                }
                print(json.dumps(row | {"scores": scores}, ensure_ascii=False), file=file)


if __name__ == "__main__":
    main()
