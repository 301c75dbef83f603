"""Nearest-neighbor regression: k-NN, bagged, two-scale and local linear."""
