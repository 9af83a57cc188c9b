"""Scoring summaries against references on Spark, and reporting the result."""
