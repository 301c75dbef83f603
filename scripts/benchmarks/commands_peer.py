"""What `neighborlab compare` and `predict` do, as one would write it with pandas and scikit-learn.

    python commands_peer.py FILE TARGET [QUERY]

It does less than the commands: k-NN is its only neighbor method, and it gives no intervals.
"""

import sys
from typing import Any

import pandas as pd
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.preprocessing import StandardScaler


def main(file: str, target: str, query: str | None = None) -> None:
    table = pd.read_csv(file).dropna()
    features, y = pd.get_dummies(table.drop(columns=target)), table[target]
    scaler = StandardScaler().fit(features)
    X = scaler.transform(features)
    split = train_test_split(X, y, test_size=min(2000, len(X) // 5), random_state=0)
    X_train, X_test, y_train, y_test = split
    # The cheapest fair tuning: a coarse grid, scored on one split of at most 2,000 rows.
    rows = train_test_split(range(len(X_train)), test_size=len(X_test), random_state=0)
    grid = {"n_neighbors": [k for k in (1, 2, 3, 5, 8, 12, 20, 30, 50, 100) if k < len(rows[0])]}
    models: list[Any] = [
        DummyRegressor(),
        LinearRegression(),
        GridSearchCV(KNeighborsRegressor(), grid, cv=[rows]),
    ]
    scores = [model.fit(X_train, y_train).score(X_test, y_test) for model in models]
    if query is None:
        print(scores)
        return
    best = models[scores.index(max(scores))]
    best = getattr(best, "best_estimator_", best).fit(X, y)
    queries = pd.read_csv(query)
    coded = pd.get_dummies(queries).reindex(columns=features.columns, fill_value=0)
    queries.assign(prediction=best.predict(scaler.transform(coded))).to_csv(sys.stdout, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
