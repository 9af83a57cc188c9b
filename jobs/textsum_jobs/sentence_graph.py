"""Draws an article's sentence graph as SVG, after paper A's figure 1."""

from math import cos, pi, sin, sqrt

import numpy as np

from textsum_core.compiled import Floats
from textsum_core.explanation import ScoredSentence
from textsum_jobs.pages import render

_SIZE, _RING, _LARGEST_NODE = 760, 300, 30


def draw(sentences: list[ScoredSentence], edges: Floats) -> str:
    """Sentences go clockwise from the top. A node's area is its score; a line's width, its weight."""
    best = max(sentence.score or 0 for sentence in sentences) or 1
    largest = min(_LARGEST_NODE, pi * _RING / len(sentences))
    nodes = []
    for number, sentence in enumerate(sentences):
        across, down = sin(angle := 2 * pi * number / len(sentences)), -cos(angle)
        nodes.append(
            {
                "sentence": sentence,
                "at": (_SIZE / 2 + _RING * across, _SIZE / 2 + _RING * down),
                "label_at": (_SIZE / 2 + (_RING + 54) * across, _SIZE / 2 + (_RING + 46) * down),
                "radius": max(largest * sqrt((sentence.score or 0) / best), 3),
            }
        )
    both_ways = np.triu(edges + edges.T)
    strengths = both_ways / (both_ways.max() or 1)
    lines = [(nodes[i]["at"], nodes[j]["at"], strengths[i, j]) for i, j in np.argwhere(strengths)]
    return render("sentence_graph.svg", size=_SIZE, nodes=nodes, lines=lines)
