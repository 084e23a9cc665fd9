"""An audit as HTML: a whole page for a file, or a compact fragment for a notebook."""

from pathlib import Path

import pandas as pd

from helpers.audit.analysis.findings import ANSWERS
from helpers.audit.analysis.topics import TOPICS
from helpers.audit.analysis.verdicts import FEW
from helpers.audit.report import charts, like_with_like, tables
from helpers.audit.report.summary import Part
from helpers.templating import environment_for

environment = environment_for(Path(__file__).with_name("templates"))
environment.filters["thousands"] = lambda n: f"{int(n):,}"
environment.filters["finding"] = Part.finding
environment.tests["known"] = pd.notna
environment.globals |= {
    "ANSWERS": ANSWERS,
    "FEW": FEW,
    "TOPICS": TOPICS,
    "charts": charts,
    "like_with_like": like_with_like,
    "tables": tables,
}
