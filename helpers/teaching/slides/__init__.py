"""A lecture for each lesson: an outline and a run of the lesson make a PowerPoint deck."""
