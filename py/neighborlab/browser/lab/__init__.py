"""The lab page's end of `neighborlab.lab`. The table stays here; the page gets what it shows.

This is a package, and not a module beside `jobs`, so that the lessons' trimmed runtime leaves out
what it imports.
"""
