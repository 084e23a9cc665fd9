"""The rules that turn a hand-in and the decisions about it into a total.

They read and write no results, so they can be tested without a course folder.
"""
