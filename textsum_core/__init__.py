"""Summaries and keywords for Chinese text. Nothing here imports pyspark."""
