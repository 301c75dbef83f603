"""The estimators: a smoother's weights, applied to a sample, tuned and given intervals."""
