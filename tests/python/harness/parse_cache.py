"""One parse cache for all of a process's tests, in memory. dbt still decides what has changed, and parses that.

Tests that start dbt as a user does, in a process of its own, go through dbt's own cache file.
"""

import copy
import dataclasses
import time
from pathlib import Path

from dbt.artifacts.resources import MacroDependsOn
from dbt.flags import get_flags
from dbt.parser.macros import MacroParser
from dbt.parser.manifest import ManifestLoader
from dbt.parser.read_files import ReadFilesFromFileSystem
from dbt_common.clients.system import make_directory


def share_macros_of_packages():
    """Reads and parses the macros of dbt, its adapters and our package once, wherever a project links to them."""
    read, parse = ReadFilesFromFileSystem.read_files_for_project, MacroParser.parse_unparsed_macros
    files, macros = {}, {}

    def read_project(self, project, file_types):
        root = Path(project.project_root).resolve()
        if project is next(iter(self.all_projects.values())):
            return read(self, project, file_types)
        of_macros = {kind: given for kind, given in file_types.items() if given["parser"] == "MacroParser"}
        if root not in files:
            first = ReadFilesFromFileSystem(all_projects={})
            read(first, project, of_macros)
            files[root] = first.files
        read(self, project, {kind: given for kind, given in file_types.items() if kind not in of_macros})
        self.project_parser_files[project.project_name]["MacroParser"] = list(files[root])
        self.files.update({name: dataclasses.replace(file, macros=[]) for name, file in files[root].items()})

    def parse_macros(self, file):
        key = (file.package_name, file.original_file_path, file.raw_code)
        if key not in macros:
            macros[key] = list(parse(self, file))
        for macro in map(copy.copy, macros[key]):
            macro.depends_on, macro.created_at = MacroDependsOn(), time.time()
            yield macro

    ReadFilesFromFileSystem.read_files_for_project, MacroParser.parse_unparsed_macros = read_project, parse_macros


def keep_last_manifest():
    """Only that of `dbt parse`, since every other command changes the one that it is given."""
    load, kept = ManifestLoader.load, {}

    def place(loader):
        return get_flags().WHICH == "parse" and get_flags().PARTIAL_PARSE and loader.root_project.project_target_path

    def load_and_keep(self):
        manifest = load(self)
        if place(self):
            kept.clear()
            kept[place(self)] = manifest
        return manifest

    def take(self):
        manifest = kept.pop(place(self), None)
        return manifest if manifest and self.is_partial_parsable(manifest)[0] else None

    ManifestLoader.load, ManifestLoader.read_manifest_for_partial_parse = load_and_keep, take
    ManifestLoader.write_manifest_for_partial_parse = lambda self: make_directory(self.root_project.project_target_path)


def install():
    share_macros_of_packages()
    keep_last_manifest()
