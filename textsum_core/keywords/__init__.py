"""Keyword methods. Each is a module of the method's name with `keywords(analysis) -> Excerpts`."""
