"""Marking a class: from a download of hand-ins to grades, feedback and a class report.

Each command starts in `helpers/cli`. `run.py` has `fairlab grade`, and the modules beside it have
the others. `handins` reads a download, `sandbox` runs the notebooks, `scoring` has the rules,
`storage` keeps the facts, and `reports` writes what people read.
"""
