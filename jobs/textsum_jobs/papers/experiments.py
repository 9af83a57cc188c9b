"""What each paper ran, what it printed, and what it concluded.

Paper A: Li Nan and Tao Hongcai, 2018, doi 10.16836/j.cnki.jcuit.2018.02.002.
Paper B: Li Min and Tao Hongcai, 2020, doi 10.16836/j.cnki.jcuit.2020.02.006.
"""

from typing import Any, NamedTuple


class System(NamedTuple):
    """A method with the constants that the papers vary."""

    method: str
    top_keywords: int = 4
    t: float = 0.85
    edges: str = "a"

    def settings(self) -> dict[str, Any]:
        return {"paper_b": {"top_keywords": self.top_keywords, "t": self.t}, "bm25": {"edges": self.edges}}


class Budget(NamedTuple):
    label: str
    setting: str
    value: float


class Row(NamedTuple):
    label: str
    system: System
    published: tuple[float, float, float] | None  # Recall in ROUGE-1, ROUGE-2 and ROUGE-L.


class Table(NamedTuple):
    name: str
    subject: str
    budget: Budget
    metrics: tuple[str, ...]
    rows: tuple[Row, ...]
    claims: tuple[tuple[str, str], ...]  # By label: the first beats the second.

    def system(self, label: str) -> System:
        return next(row.system for row in self.rows if row.label == label)

    def without(self, method: str) -> "Table":
        rows = tuple(row for row in self.rows if row.system.method != method)
        return self._replace(rows=rows, claims=tuple(claim for claim in self.claims if method not in claim))


def _method(name: str, *published: float, edges: str = "a") -> Row:
    first, second, longest = published
    return Row(name, System(name, edges=edges), (first, second, longest))


def _beats(winner: str, *others: str) -> tuple[tuple[str, str], ...]:
    return tuple((winner, other) for other in others)


THREE_SENTENCES = Budget("3 sentences", "sentences", 3)
A_TENTH = Budget("10%", "ratio", 0.1)
# ROUGE-1.5.5's ROUGE-L is the summary-level one.
_METRICS = ("rouge-1", "rouge-2", "rouge-3", "rouge-4", "rouge-lsum")
LEAD = Row("lead", System("lead"), None)
_B = "keyword_textrank"

TABLES = (
    Table(
        "A, table 1",
        "methods",
        THREE_SENTENCES,
        (*_METRICS, "rouge-su4"),
        (
            _method("bm25_tfpos", 0.55363, 0.36408, 0.5294),
            _method("wust", 0.54849, 0.35867, 0.52357),
            _method("bm25", 0.52521, 0.30217, 0.49139),
            _method("textrank", 0.51499, 0.31082, 0.48221),
            _method("wmd", 0.40442, 0.24458, 0.38041),
            LEAD,
        ),
        _beats("bm25_tfpos", "wust", "bm25", "textrank", "wmd", "lead"),
    ),
    Table(
        "B, table 1",
        "the number of keywords, at t = 0.75",
        A_TENTH,
        _METRICS,
        (
            Row("3 keywords", System(_B, 3, 0.75), (0.5151, 0.3174, 0.4855)),
            Row("4 keywords", System(_B, 4, 0.75), (0.5353, 0.3464, 0.5051)),
            Row("5 keywords", System(_B, 5, 0.75), (0.5167, 0.3388, 0.4843)),
        ),
        _beats("4 keywords", "3 keywords", "5 keywords"),
    ),
    Table(
        "B, tables 2 and 3",
        "the weight t, with 4 keywords",
        A_TENTH,
        _METRICS,
        (
            Row("t = 0.65", System(_B, 4, 0.65), (0.5084, 0.3268, 0.4753)),
            Row("t = 0.75", System(_B, 4, 0.75), (0.5353, 0.3464, 0.5051)),
            Row("t = 0.85", System(_B, 4, 0.85), (0.5393, 0.3478, 0.5058)),
            Row("t = 0.9", System(_B, 4, 0.9), (0.5311, 0.3468, 0.4975)),
        ),
        _beats("t = 0.85", "t = 0.65", "t = 0.75", "t = 0.9"),
    ),
    Table(
        "B, table 4",
        "methods",
        A_TENTH,
        _METRICS,
        (
            _method(_B, 0.53930, 0.34775, 0.50582),
            _method("bm25", 0.52311, 0.30274, 0.48907, edges="b"),
            _method("textrank", 0.51800, 0.31181, 0.48381),
            _method("keyword_filter", 0.51727, 0.32532, 0.48097),
            LEAD,
        ),
        (*_beats(_B, "bm25", "textrank", "keyword_filter", "lead"), ("textrank", "keyword_filter")),
    ),
)


class Plan(NamedTuple):
    """Each table is run under its paper's budget, and again at one length for all."""

    tables: tuple[Table, ...]
    equal: Budget

    @classmethod
    def of(cls, max_chars: int, with_wmd: bool) -> "Plan":
        tables = TABLES if with_wmd else tuple(table.without("wmd") for table in TABLES)
        return cls(tables, Budget(f"{max_chars} characters", "max_chars", max_chars))

    def budgets(self, table: Table) -> tuple[Budget, Budget]:
        return table.budget, self.equal

    def passes(self) -> list[tuple[dict[str, Any], list[str]]]:
        """Settings, with the name of each method's run. Runs that differ only in method share a pass."""
        methods: dict[tuple[Budget, System], dict[str, str]] = {}
        for table in self.tables:
            for budget in self.budgets(table):
                for _, system, _ in table.rows:
                    shared = methods.setdefault((budget, system._replace(method="")), {})
                    shared[system.method] = run_name(budget, system)
        return [
            ({**system.settings(), budget.setting: budget.value, "method": list(runs)}, list(runs.values()))
            for (budget, system), runs in methods.items()
        ]

    def baselines(self) -> dict[str, list[str]]:
        """For each run, those that it is claimed to beat."""
        beaten: dict[str, list[str]] = {}
        for table in self.tables:
            for budget in self.budgets(table):
                for claim in table.claims:
                    winner, other = (run_name(budget, table.system(label)) for label in claim)
                    beaten.setdefault(winner, []).append(other)
        return beaten


def run_name(budget: Budget, system: System) -> str:
    return "|".join(map(str, (budget.label, *system)))
