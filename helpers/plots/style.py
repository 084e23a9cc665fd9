"""The look that all figures share, and the form in which they reach a notebook."""

import base64
import io
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from html import escape
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Okabe and Ito's colour-blind-safe palette, with a purple in place of its pink.
BLUE, ORANGE, GREEN, PURPLE = "#0072B2", "#E69F00", "#009E73", "#7B52AB"
VERMILION, SKY, GREY, INK = "#D55E00", "#56B4E9", "#8A8A8A", "#222222"

GROUP_COLOURS = {
    "A": BLUE, "B": ORANGE,
    "Female": ORANGE, "Male": PURPLE,
    "Black": GREEN, "African-American": GREEN, "White": PURPLE, "Caucasian": PURPLE,
    "Hispanic": ORANGE, "Asian": BLUE, "Asian-Pac-Islander": BLUE,
    "Native American": SKY, "Amer-Indian-Eskimo": SKY, "Other": GREY,
}  # fmt: skip
# Lines differ in marker as well as colour, for greyscale prints.
MARKERS = "osD^vP"
RATE_LABELS = {
    "base_rate": "Base rate",
    "selection_rate": "Selection rate",
    "tpr": "True positive rate",
    "fpr": "False positive rate",
    "fnr": "False negative rate",
    "tnr": "True negative rate",
    "ppv": "Positive predictive value",
    "npv": "Negative predictive value",
    "accuracy": "Accuracy",
    "f1": "F1",
}
_DPI, _SCREEN_DPI = 150, 96


@dataclass(frozen=True)
class Picture:
    """A finished figure and a description for screen readers. A notebook shows it as an image."""

    figure: Figure
    alt: str

    def png(self) -> bytes:
        buffer = io.BytesIO()
        # An opaque background keeps the labels legible in a dark theme.
        self.figure.savefig(buffer, format="png", dpi=_DPI, facecolor="white")
        return buffer.getvalue()

    def html(self) -> str:
        return self._repr_mimebundle_()[0]["text/html"]

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        encoded = base64.b64encode(self.png()).decode()
        width = round(self.figure.get_figwidth() * _SCREEN_DPI)
        # JupyterLab drops the alt text of a plain PNG output, so HTML goes with it.
        html = (
            f'<img src="data:image/png;base64,{encoded}" alt="{escape(self.alt)}" '
            f'width="{width}" style="max-width:100%;height:auto">'
        )
        data = {"text/html": html, "image/png": encoded, "text/plain": self.alt}
        return data, {"image/png": {"width": width, "alt": self.alt}}


def new_figure(
    columns: int = 1, *, rows: int = 1, width: float = 7.2, height: float = 3.6, **options: Any
) -> tuple[Figure, list[Axes]]:
    """A figure in the course's style, and its panels in reading order."""
    figure = Figure(figsize=(width, height), layout="constrained")
    panels = list(figure.subplots(rows, columns, squeeze=False, **options).flat)
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
        panel.set_axisbelow(True)
    return figure, panels


def colours_for(groups: Iterable[Hashable]) -> dict[Hashable, str]:
    """Each group's own colour. Groups that have none get the colours left over."""
    names = list(groups)
    palette = [BLUE, ORANGE, GREEN, PURPLE, VERMILION, SKY, GREY]
    colours: dict[Hashable, str] = {}
    for name in names:
        own = GROUP_COLOURS.get(str(name))
        if own and own not in colours.values():
            colours[name] = own
    spare = cycle([colour for colour in palette if colour not in colours.values()] or palette)
    return {name: colours.get(name) or next(spare) for name in names}


def group_label(group: Hashable) -> str:
    """A group's name for a legend. An intersection's parts are joined."""
    return ", ".join(map(str, group)) if isinstance(group, tuple) else str(group)


def as_percent(*axes: Any) -> None:
    """Label the ticks of axes that run from 0 to 1, such as `panel.yaxis`, as percentages."""
    for axis in axes:
        # Ticks may be 2.5 points apart, and must not be rounded to whole ones.
        axis.set_major_formatter(lambda share, _: f"{round(100 * share, 2):zg}%".replace("-", "−"))
