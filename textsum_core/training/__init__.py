"""Fits the learned models. Only `fitting` needs the train extra."""
