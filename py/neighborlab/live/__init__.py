"""The Python end of the live panel: runs the reader's code, in a worker of its own."""
