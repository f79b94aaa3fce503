"""The dbt package and the demo project that ship with the runner."""

import shutil
from pathlib import Path
from typing import Any

import yaml

from outstage.errors import BadSetup

PACKAGE_ENTRIES = ["dbt_project.yml", "macros", "models", "tests/data", "tests/generic"]
VENDOR_PATH = "vendor/outstage"

_HERE = Path(__file__).parents[1]
# A wheel carries a copy; an editable install reads the repository.
ROOT = _HERE / "bundled" if (_HERE / "bundled").is_dir() else _HERE.parents[1]


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        document = yaml.safe_load(path.read_bytes()) if path.exists() else None
    except yaml.YAMLError as error:
        raise BadSetup(f"{path} is not valid YAML. Mend it and try again.\n{error}") from None
    if not isinstance(document, dict | None):
        raise BadSetup(f"{path} must hold a YAML mapping. Mend it and try again.")
    return {} if document is None else document


def install_package(project: Path) -> None:
    """Does what `dbt deps` would for a local package, with no network and without touching other packages."""
    install_path = read_yaml(project / "dbt_project.yml").get("packages-install-path") or "dbt_packages"
    if not isinstance(install_path, str) or "{{" in install_path:
        raise BadSetup("packages-install-path is no plain path. Add the package to packages.yml and run dbt deps.")
    _list_package(project)
    for destination in (project / VENDOR_PATH, project / install_path / "outstage"):
        _copy_package(destination)


def _list_package(project: Path) -> None:
    dependencies = project / "dependencies.yml"
    path = dependencies if "packages" in read_yaml(dependencies) else project / "packages.yml"
    packages = read_yaml(path).get("packages") or []
    if not isinstance(packages, list) or not all(isinstance(package, dict) for package in packages):
        raise BadSetup(f"In {path.name}, packages must be a list of entries such as '- package: NAME'. Mend it first.")
    if {"local": VENDOR_PATH} in packages:
        return
    if any("outstage" in str(package.get(key, "")).lower() for package in packages for key in ("git", "local")):
        raise BadSetup(f"{path.name} already installs Outstage another way. Run dbt deps, or remove that entry first.")
    _add_package(path)


def _add_package(path: Path) -> None:
    """With ruamel.yaml, which keeps the file's comments."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    editor = YAML()
    editor.indent(mapping=2, sequence=4, offset=2)
    try:
        document = (editor.load(path) if path.exists() else None) or {}
    except YAMLError as error:  # It refuses a repeated key, which pyyaml lets through.
        raise BadSetup(f"{path} cannot be edited safely. Mend it and try again.\n{error}") from None
    document["packages"] = document.get("packages") or []
    document["packages"].append({"local": VENDOR_PATH})
    editor.dump(document, path)


def _copy_package(destination: Path) -> None:
    if destination.is_symlink():
        destination.unlink()
    elif destination.exists():
        if read_yaml(destination / "dbt_project.yml").get("name") != "outstage" or (destination / "runner").exists():
            raise BadSetup(f"{destination} holds something other than a copy of the package. Move it and try again.")
        shutil.rmtree(destination)
    destination.mkdir(parents=True)
    for entry in PACKAGE_ENTRIES:
        if (ROOT / entry).is_dir():
            shutil.copytree(ROOT / entry, destination / entry)
        else:
            shutil.copyfile(ROOT / entry, destination / entry)
