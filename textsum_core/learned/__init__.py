"""The trained models: features, a small network, and the file that holds it."""
