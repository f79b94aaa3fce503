"""Earlier releases, from this repository's history."""

import os
import subprocess
import sys
import tarfile
from contextlib import contextmanager, nullcontext

import pytest

from harness.project import REPOSITORY

COMMITS = {1: "5bb4415db82931391c9ad11b8a4d1a1832365882", 2: "fa86de7561c1810c60fd9ed87b29cb5f9d315807"}


def extract_release(folder, commit):
    archive = folder / "release.tar"
    if subprocess.run(["git", "archive", "-o", archive, commit], cwd=REPOSITORY, capture_output=True).returncode:
        pytest.skip("this checkout lacks that release's commit")
    with tarfile.open(archive) as tar:
        tar.extractall(folder / "release", filter="data")
    return folder / "release"


@contextmanager
def released(project, state_format):
    """Installs that format's release in the project for a while, and gives a function that runs it."""
    link = project.folder / "dbt_packages/outstage"
    current, release = link.readlink(), extract_release(project.folder, COMMITS[state_format])

    def use(package):
        link.unlink()
        link.symlink_to(package)

    def run(now, *words, code=0):
        project.now = now
        environment = os.environ | {"PYTHONPATH": str(release / "runner"), "OUTSTAGE_NOW": now}
        command = [sys.executable, "-m", "outstage", *project.arguments(*words or ["run"])]
        with project.db.emulator.serving_other_code() if project.db.name == "snowflake" else nullcontext():
            done = subprocess.run(command, env=environment, capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr

    use(release)
    yield run
    use(current)
