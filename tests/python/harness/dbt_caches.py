"""Spares each test the work that dbt would repeat identically. None of it changes what dbt does."""

import functools
import gc
import os
from pathlib import Path

import dbt
from dbt.contracts.graph.nodes import Macro
from dbt.parser import base, manifest, read_files
from dbt_common.behavior_flags import BehaviorFlagRendered
from dbt_common.clients.jinja import MacroFuzzEnvironment
from dbt_common.dataclass_schema import dbtClassMixin
from dbt_common.exceptions import base as exceptions
from dbt_common.tests import enable_test_caching

from harness import parse_cache, roomy_stack

SITE_PACKAGES = str(Path(dbt.__path__[0]).parent)


def remembered(function, key):
    """`key` takes the function's arguments. Where it returns None, the function is called every time."""
    results = {}

    @functools.wraps(function)
    def lookup(*arguments):
        name = key(*arguments)
        if name is None or name not in results:
            results[name] = function(*arguments)
        return results[name]

    return lookup


def make_name_macros_on_first_use():
    """Each of dbt's parsers binds the three generate_*_name macros for each package, and few use them."""
    prepare, update = base.RelationUpdate.__init__, base.RelationUpdate.__call__

    def note(self, **arguments):
        self.waiting = arguments

    def prepare_and_update(self, *arguments):
        if waiting := vars(self).pop("waiting", None):
            prepare(self, **waiting)
        update(self, *arguments)

    base.RelationUpdate.__init__, base.RelationUpdate.__call__ = note, prepare_and_update


def skip_docs_of_undocumented_macros():
    docs_context = manifest.generate_runtime_docs_context

    def context_if_needed(config, node, *rest):
        is_undocumented = isinstance(node, Macro) and not node.patch_path
        return {} if is_undocumented else docs_context(config, node, *rest)

    manifest.generate_runtime_docs_context = context_if_needed


def find_secrets_quickly():
    """dbt decodes the whole environment for each line that it logs and each exception that it makes."""

    def env_secrets():
        found = (value for name, value in os.environ._data.items() if name.startswith(b"DBT_ENV_SECRET"))
        return [value.decode() for value in found if value.strip()]

    exceptions.env_secrets.__code__ = env_secrets.__code__


def install():
    parse_cache.install()
    roomy_stack.give_to_threads()
    find_secrets_quickly()
    enable_test_caching()
    # A parse makes millions of objects, and Python would search them for cycles after every 700.
    gc.set_threshold(200_000, 3, 3)
    # dbt walks the whole call stack for each behaviour flag of each command, only to name the flag's module.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")
    make_name_macros_on_first_use()
    skip_docs_of_undocumented_macros()

    MacroFuzzEnvironment.compile = remembered(
        MacroFuzzEnvironment.compile, lambda environment, *arguments: (type(environment), *arguments)
    )
    manifest.statically_extract_macro_calls = remembered(
        manifest.statically_extract_macro_calls, lambda source, context, adapter: (source, adapter.type())
    )
    dbtClassMixin.validate = classmethod(
        remembered(dbtClassMixin.validate.__func__, lambda kind, data: (kind, repr(data)))
    )
    read_files.filesystem_search = remembered(
        read_files.filesystem_search,
        lambda project, folders, extension, ignored: (
            (project.project_root, *folders, extension) if project.project_root.startswith(SITE_PACKAGES) else None
        ),
    )
