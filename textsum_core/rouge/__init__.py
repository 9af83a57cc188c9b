"""ROUGE for Chinese, equal to ROUGE-1.5.5 on the same tokens, and keyword scores."""

from textsum_core.rouge.keywords import score_keywords
from textsum_core.rouge.scoring import METRICS, Score, Scores, score, score_many
from textsum_core.rouge.tokens import Unit

__all__ = ["METRICS", "Score", "Scores", "Unit", "score", "score_keywords", "score_many"]
