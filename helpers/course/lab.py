"""Starting JupyterLab."""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn
from urllib.parse import quote

from jupyter_core.paths import jupyter_data_dir

from helpers.course.config import put_scripts_on_path
from helpers.course.own_copy import add_missing, notebook_to_open

# Both turn off JupyterLab's offer of news, which would cover the page and needs the network.
_SETTINGS = Path(__file__).with_name("jupyter")
# These also turn off nbgrader's menus, which only show errors outside a course folder.
_STUDENT_SETTINGS = _SETTINGS / "students"
# As `python -m jupyterlab`, without a second spent on a checker of IRIs that Jupyter never calls.
_START = (
    "import sys; sys.modules['rfc3987_syntax'] = None; "
    "from jupyterlab.labapp import main; sys.exit(main())"
)


def open_lessons(folder: Path, options: Sequence[str] = ()) -> NoReturn:
    """Add what the folder lacks, and open it where the student left off."""
    is_new = notebook_to_open(folder) is None
    add_missing(folder, say=lambda text: print(text, flush=True))
    # JupyterLab would otherwise keep one set of open tabs for every folder that it serves.
    key = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
    tabs = Path(jupyter_data_dir(), "fairlab", key).resolve()
    page = "/lab"
    if (is_new or not _reopens_notebooks(tabs, folder)) and (notebook := notebook_to_open(folder)):
        page = f"/lab/tree/{quote(notebook.relative_to(folder).as_posix())}"
    options = [f"--LabApp.workspaces_dir={tabs}", *options]
    start_jupyterlab(folder, page, options, _STUDENT_SETTINGS)


def _reopens_notebooks(tabs: Path, folder: Path) -> bool:
    """Whether JupyterLab remembers open notebooks, and they all still have the same names."""
    try:
        remembered = json.loads(min(tabs.glob("default-*")).read_bytes())["data"]
    except (ValueError, KeyError):
        return False
    names = [key.partition(":")[2] for key in remembered if key.startswith("notebook:")]
    return bool(names) and all((folder / name).is_file() for name in names)


def start_jupyterlab(
    folder: Path, page: str, options: Sequence[str] = (), settings: Path = _SETTINGS
) -> NoReturn:
    """Become a JupyterLab that serves the folder to this machine alone, behind a token."""
    put_scripts_on_path()
    search = [os.environ.get("JUPYTER_CONFIG_PATH"), str(settings)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, search))
    os.chdir(folder)
    command = [sys.executable, "-P", "-c", _START, "--ip=127.0.0.1"]
    command += [f"--ServerApp.root_dir={Path.cwd()}", f"--LabApp.default_url={page}", *options]
    if sys.platform == "win32":
        # On Windows, exec returns to the shell and leaves the server without its Ctrl+C.
        sys.exit(subprocess.call(command))
    # Started without a terminal, Jupyter would open login shells, whose PATH lacks `fairlab`.
    shell = shlex.quote(os.environ.get("SHELL") or "sh")
    command.append(f"--ServerApp.terminado_settings=shell_command={shell}")
    if os.geteuid() == 0:
        command.append("--allow-root")
    os.execv(sys.executable, command)
