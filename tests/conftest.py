import gc
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sysconfig
import tempfile
import time
from pathlib import Path

import pytest
from hypothesis import configuration, settings
from playwright.sync_api import sync_playwright

from helpers.course.build import build
from helpers.course.folder import Course, init_course
from tests.plain_nbgrader import run_nbgrader

# Hypothesis would otherwise keep a cache in the checkout.
_hypothesis_home = tempfile.TemporaryDirectory()
configuration.set_hypothesis_home_dir(_hypothesis_home.name)
settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

# Tests already run side by side, and XGBoost's threads spin when they share cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
# With every library loaded, a full collection is slow. Young objects go as soon as in a notebook.
gc.set_threshold(*gc.get_threshold()[:2], 200)
# A shell's background job ignores interrupts, with which a check stops an endless loop.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that share slow work go to one process: a file's, and all that try the exercises."""
    for item in items:
        folder = item.path.parent.name
        # A typical hand-in of each lesson needs the models that the exercises fit.
        is_exercises = folder == "exercises" or item.path.stem == "test_every_lesson"
        group = "exercises" if is_exercises else f"{folder}-{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))
        if {"browser", "serve", "run"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.end_to_end)


@pytest.fixture(scope="session")
def new_course_folder(tmp_path_factory):
    init_course(folder := tmp_path_factory.mktemp("new"))
    return folder


@pytest.fixture
def course(tmp_path, new_course_folder):
    """A new instructor's course folder."""
    return Course.at(shutil.copytree(new_course_folder, tmp_path / "course"))


@pytest.fixture(scope="session")
def add_sample():
    """Adds the lesson in tests/sample to a course, as its instructor would, and names it."""

    def add(course, lesson="20_averages"):
        shutil.copytree(Path(__file__).with_name("sample") / lesson, course.text(lesson).parent)
        build(course, [lesson])
        return lesson

    return add


def installed(program, arguments, env=None):
    """How to start a command by its full path, as from an environment that is not activated."""
    scripts = sysconfig.get_path("scripts")
    path = os.pathsep.join(p for p in os.environ["PATH"].split(os.pathsep) if p != scripts)
    command = [Path(scripts, program), *map(str, arguments)]
    return {"args": command, "env": os.environ | {"PATH": path} | (env or {}), "text": True}


@pytest.fixture(scope="session")
def run():
    """Runs a command to its end, and requires the exit status."""

    def run_command(program, *arguments, cwd=None, status=0, env=None):
        command = installed(program, arguments, env)
        if program == "nbgrader":
            done = run_nbgrader(command["args"], command["env"], cwd)
        else:
            done = subprocess.run(**command, cwd=cwd, capture_output=True)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run_command


@pytest.fixture
def serve(tmp_path):
    """Starts a fairlab command that serves JupyterLab, and returns its address with the token.

    Starting another stops the last, as on the next day at the same computer.
    """
    servers = []

    def stop():
        for server in servers:
            server.terminate()
            server.wait()

    def start(*arguments, cwd):
        stop()
        home = tmp_path / "jupyter-home"
        home.mkdir(exist_ok=True)
        folders = {f"JUPYTER_{kind}_DIR": str(home) for kind in ("CONFIG", "DATA", "RUNTIME")}
        # Otherwise JupyterLab asks the internet for news and extensions.
        offline = {
            "LabApp": {
                "news_url": None,
                "extension_manager": "readonly",
                "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
            }
        }
        (home / "jupyter_server_config.json").write_text(json.dumps(offline))
        with socket.create_server(("127.0.0.1", 0)) as free:
            options = ["--no-browser", "--port", free.getsockname()[1]]
        log = home / "server.log"
        with log.open("w") as output:
            command = installed("fairlab", [*arguments, *options], folders)
            servers.append(subprocess.Popen(**command, cwd=cwd, stdout=output, stderr=output))
        deadline = time.monotonic() + 180
        while servers[-1].poll() is None and time.monotonic() < deadline:
            if found := re.search(r"http://127\.0\.0\.1:(\d+)/\S*token=\w+", log.read_text()):
                # Jupyter prints its address a moment before it listens.
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", int(found[1]))) == 0:
                        return found[0]
            time.sleep(0.1)
        pytest.fail(f"The server did not start:\n{log.read_text()}")

    yield start
    stop()


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield chromium
        chromium.close()
