"""Each module here has `measure() -> Iterator[Row]`, for one interface of the product."""
