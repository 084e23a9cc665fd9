"""Where each fact about a class is kept. docs/results.md has a table of them."""
