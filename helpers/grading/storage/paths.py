"""Where a lesson's results are, in results/ and in nbgrader's folders."""

import glob
from dataclasses import dataclass
from pathlib import Path

from nbgrader.coursedir import CourseDirectory

from helpers.sittings import split_sitting


@dataclass(frozen=True)
class ResultPaths:
    directory: CourseDirectory
    # That of the lesson, or of one of its sittings.
    name: str
    lesson: str

    @property
    def results(self) -> Path:
        return Path(self.directory.root, "results", self.name)

    @property
    def collected(self) -> Path:
        return Path(self.directory.root, self.directory.submitted_directory)

    @property
    def inbound(self) -> Path:
        """The exchange's folder of every submission. `nbgrader collect` takes only the latest."""
        root = self.directory.config.Exchange.get("root", "")
        return Path(self.directory.root, root, self.directory.course_id, "inbound")

    @property
    def gradebook_exists(self) -> bool:
        url = self.directory.db_url
        return not url.startswith("sqlite:///") or Path(url.removeprefix("sqlite:///")).exists()

    def cached(self, handin_id: str, suffix: str = ".json") -> Path:
        return self.results / "cache" / f"{handin_id}{suffix}"

    def record(self, student_id: str) -> Path:
        return self.results / "records" / f"{student_id}.json"

    def feedback(self, student_id: str) -> Path:
        return self.results / "feedback" / f"{student_id}.html"

    def feedback_on_every_sitting(self, student_id: str) -> list[Path]:
        pages = sorted(self.results.parent.glob(f"*/feedback/{glob.escape(student_id)}.html"))
        return [page for page in pages if split_sitting(page.parts[-3])[0] == self.lesson]

    def autograded(self, student_id: str) -> Path:
        folder = self.directory.format_path(
            self.directory.autograded_directory, student_id, self.name
        )
        return Path(folder, f"{self.name}.ipynb")

    def in_exchange(self, account: str) -> tuple[Path, Path]:
        """The folders of what nbgrader collected from the account, and of what it will return."""
        stages = self.directory.submitted_directory, self.directory.feedback_directory
        sent, returned = (Path(self.directory.format_path(s, account, self.lesson)) for s in stages)
        return sent, returned
