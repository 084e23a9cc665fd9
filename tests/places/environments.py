"""Building another Python environment, and running a notebook in it."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient

from helpers.course.kernels import without_ports
from helpers.paths import COURSE_ROOT

PINS = COURSE_ROOT / "requirements.txt"


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments):
    program = shutil.which("uv", path=f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    return call(program, *arguments, env=os.environ | {"UV_HTTP_TIMEOUT": "180"})


def python_of(version):
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    found = [*pyenv.glob(f"versions/{version}.*/bin/python"), shutil.which(f"python{version}")]
    for python in filter(None, found):
        # pyenv's shim is on the PATH even when it has nothing to start.
        if subprocess.run([python, "-V"], capture_output=True).returncode == 0:
            return python
    pytest.skip(f"Python {version} is not installed.")


def environment(folder, python, *wanted):
    """Returns its Python."""
    uv("venv", "--python", python, folder)
    uv("pip", "install", "--python", folder, "--only-binary", ":all:", *wanted)
    return folder / "bin" / "python"


def name_in(requirement):
    return re.match(r"[\w.-]*", requirement)[0]


def pins_except(requirements, folder):
    """Holds what the requirements bring with them, so that no new release can fail a test."""
    names = set(map(name_in, requirements))
    kept = [pin for pin in PINS.read_text().splitlines() if name_in(pin) not in names]
    (folder / "pins.txt").write_text("\n".join(kept))
    return folder / "pins.txt"


def execute(notebook, python, folder, *options, **variables):
    kernels = python.parents[1] / "kernels"
    (kernels / "other").mkdir(parents=True, exist_ok=True)
    command = [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}", *options]
    # Each lesson would otherwise compile the libraries afresh.
    variables |= {"PYTHONDONTWRITEBYTECODE": ""}
    spec = {"argv": command, "display_name": "other", "language": "python", "env": variables}
    (kernels / "other" / "kernel.json").write_text(json.dumps(spec))
    specs = KernelSpecManager(kernel_dirs=[str(kernels)])
    manager = AsyncKernelManager(
        kernel_name="other", kernel_spec_manager=specs, config=without_ports()
    )
    resources = {"metadata": {"path": folder}}
    client = NotebookClient(
        notebook, manager, timeout=600, startup_timeout=300, resources=resources
    )
    return client.execute(cleanup_kc=True)
