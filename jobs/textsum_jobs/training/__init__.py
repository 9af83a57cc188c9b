"""`textsum train`: reads the pairs, and reports on the model that textsum_core.training fits."""
