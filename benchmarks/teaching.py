"""Time the export of each lesson's lecture and quiz, as whole commands in a new course folder."""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.grading import run
from helpers.course.folder import Course, init_course


def main() -> None:
    print("| Command | Median, s | Slowest, s | Most memory, MB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        init_course(Path(scratch))
        course = Course.at(Path(scratch))
        for kind in ("slides", "quiz"):
            costs = {
                name: run(course, "fairlab", "export", kind, name) for name in course.lessons()
            }
            seconds = {name[:2]: cost.seconds for name, cost in costs.items()}
            slowest = max(seconds, key=seconds.__getitem__)
            print(
                f"| `fairlab export {kind}` | {median(seconds.values()):.1f} "
                f"| {seconds[slowest]:.1f} (lesson {slowest}) "
                f"| {max(cost.peak_mb for cost in costs.values()):.0f} |"
            )


if __name__ == "__main__":
    main()
