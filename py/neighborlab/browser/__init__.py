"""The Python end of the page's worker: jobs come in, plain values and arrays go out."""
