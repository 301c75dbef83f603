"""Studies of the estimators on data whose true function is known. scripts/simulate.py runs them."""
