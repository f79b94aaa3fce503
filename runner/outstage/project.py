"""The one module that touches dbt: parse once, then call the package's macros on dbt's connections."""

import contextvars
import copy
import functools
import gc
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from outstage import dbt_wording
from outstage.errors import BadSetup, Busy, MacroError

PACKAGE = "outstage"
MESSAGE_LIMIT = 4000
BUILD_TAG = "outstage_requested"


@dataclass(frozen=True)
class DbtOptions:
    project_dir: str | None = None
    profiles_dir: str | None = None
    profile: str | None = None
    target: str | None = None
    vars: str | None = None

    def arguments(self) -> list[str]:
        given = [(f"--{name.replace('_', '-')}", value) for name, value in asdict(self).items() if value]
        # dbt stays off the terminal, which would also silence its log file unless that has a level of its own.
        logging = ["--log-level", "none", "--log-level-file", os.environ.get("DBT_LOG_LEVEL_FILE", "debug")]
        return [*(word for pair in given for word in pair), *logging, "--no-write-json"]


def error_text(error: BaseException) -> str:
    """An error without dbt's macro stack, DuckDB's excerpt of generated SQL, or a DBT_ENV_SECRET_ value."""
    from dbt_common.exceptions import env_secrets, scrub_secrets

    text = scrub_secrets(str(getattr(error, "msg", None) or error) or type(error).__name__, env_secrets())
    return re.sub(r"\n+LINE \d+: .*\n *\^+\s*$", "", text).strip()[:MESSAGE_LIMIT]


def _shorten_dbts_start() -> None:
    """Starting dbt is most of a short run. Each change spares work on which no result depends."""
    from mashumaro.config import BaseConfig

    # dbt asks for this on its own classes. Importing it would still compile the serializers of the rest.
    BaseConfig.lazy_compilation = True

    from dbt_common.behavior_flags import BehaviorFlagRendered
    from mashumaro.jsonschema import schema

    # dbt validates against JSON Schemas, where a default is only a note. To spell each, mashumaro compiles a class.
    schema._default = lambda f_type, f_value, config_cls: None
    # To name a flag's module in a log line, dbt inspects every loaded module.
    BehaviorFlagRendered._default_source = staticmethod(lambda: "the adapter")  # type: ignore[method-assign]


def _partial_build_variable() -> str | None:
    """The environment variable, if any, under which dbt would build models from only some of their rows."""
    for flag in ("EMPTY", "SAMPLE"):
        given = [name for name in (f"DBT_ENGINE_{flag}", f"DBT_{flag}") if os.environ.get(name)]
        if given and os.environ[given[0]].strip().lower() not in ("0", "false", "f", "no", "n", "off", ""):
            return given[0]
    return None


def _call_macro(macro: Callable[..., Any], arguments: Mapping[str, Any]) -> Any:
    return macro(**arguments)


# CPython keeps frames in blocks of 16 KB, and maps and unmaps one each time a call crosses the edge. A loop over 5,000
# workspaces that happened to lie there took twice as long. So large a frame gets a block with room for all below it.
_call_macro.__code__ = _call_macro.__code__.replace(co_stacksize=33_000)


class DbtProject:
    def __init__(self, options: DbtOptions) -> None:
        self._options = options
        self._file_lock: Any = None
        self._bound: tuple[Any, Mapping[str, Callable[..., Any]]] | None = None
        self.parse_error: str | None = None
        _shorten_dbts_start()
        # Import and parse make millions of objects that all live on; collecting them is wasted time.
        gc.disable()
        try:
            self._manifest = self._parse()
        finally:
            gc.freeze()
            gc.enable()
        if f"macro.{PACKAGE}.settings" not in self._manifest.macros:
            raise BadSetup("The outstage dbt package is not installed in this project. Run: outstage init")
        if f"macro.{PACKAGE}.package_macros" not in self._manifest.macros:
            raise BadSetup("The project's outstage package is older than the runner. Run outstage init, or dbt deps.")
        if disabled := sorted(name for name in self._manifest.disabled if name.startswith(f"model.{PACKAGE}.")):
            raise BadSetup(
                f"The outstage package's models, such as {disabled[0].split('.')[2]}, are disabled for the target "
                f"{self._adapter.config.target_name}. Choose another with --target, or enable them and give each "
                "segment targets: [prod]."
            )

    @property
    def _adapter(self) -> Any:
        """Looked up each time, because every dbt command replaces it."""
        from dbt.adapters.factory import FACTORY

        return next(iter(FACTORY.adapters.values()), None)

    def _invoke(self, arguments: list[str], **runner_options: Any) -> Any:
        from dbt.cli.main import dbtRunner
        from dbt.events.logging import setup_event_logger
        from dbt.flags import get_flags

        outcome = dbtRunner(**runner_options).invoke([*arguments, *self._options.arguments()])
        if self._adapter:
            # dbt closes its log with each command, and the macros' SQL belongs in it too.
            setup_event_logger(get_flags())
        return outcome

    def _parse(self) -> Any:
        from dbt.adapters.factory import reset_adapters

        reset_adapters()
        outcome = self._invoke(["parse"])
        if outcome.success:
            self._keep_compiled_macros(outcome.result)
            return outcome.result
        self.parse_error = dbt_wording.load_failure(outcome.exception)[:MESSAGE_LIMIT]
        try:
            return self._parse_package_alone()
        except Exception:
            raise BadSetup(
                f"{self.parse_error}\nOutstage cannot locate export_summary, so no summary row was written."
            ) from None

    def _keep_compiled_macros(self, manifest: Any) -> None:
        from dbt_common.clients.jinja import get_environment, template_cache

        from outstage.compiled_macros import CompiledMacros

        sources = {macro.name: macro.macro_sql for macro in manifest.macros.values() if macro.package_name == PACKAGE}
        folder = Path(self._adapter.config.project_target_path, "outstage_macros")
        template_cache.file_cache = CompiledMacros(template_cache.file_cache, sources, get_environment(), folder)

    def _parse_package_alone(self) -> Any:
        """Leaves out everyone else's models but keeps their macros and config, which name our schema."""
        from dbt.parser.manifest import ManifestLoader

        config = self._adapter.config
        config.cli_vars["__outstage_alone"] = True
        for name, project in config.load_dependencies().items():
            if name != PACKAGE:
                for kind in ("model", "seed", "snapshot", "analysis", "test", "docs", "function"):
                    setattr(project, f"{kind}_paths", [])
                project.on_run_start, project.on_run_end = [], []
        with tempfile.TemporaryDirectory() as config.target_path:
            return ManifestLoader.get_full_manifest(config)

    def _connection(self) -> Any:
        """This thread's. Only the runner's own get its query tag, and a profile's tag comes first."""
        connection = self._adapter.acquire_connection(PACKAGE)
        if not getattr(connection.credentials, "query_tag", True):
            connection.credentials = copy.copy(connection.credentials)
            connection.credentials.query_tag = PACKAGE
        return connection

    def connect(self) -> None:
        try:
            self._connection().handle  # noqa: B018 - reading it opens the connection
            if self._adapter.type() == "duckdb":
                # dbt lets go of the file between commands unless a handle stays open.
                self._file_lock = self._adapter.connections.env().handle()
        except Exception as error:
            if held := re.search(r"Could not set lock.*?held in (.*?)\.(?: |$)", str(error)):
                raise Busy(f"Another process holds the warehouse: {held[1]}. Try again when it ends.") from None
            raise BadSetup(f"Cannot connect to the warehouse. Check the dbt profile. {error_text(error)}") from None

    def reconnect(self) -> None:
        self.close_connection(self._connection())
        self.connect()

    @property
    def threads(self) -> int:
        return int(self._adapter.config.threads)

    def session_id(self, connection: Any = None) -> int:
        """Snowflake's, for this thread's connection unless one is given."""
        return int((connection or self._connection()).handle.session_id)

    def further_connection(self) -> Any:
        """Opens one for `using`, on a thread that has none."""
        try:
            self.connect()
            return self._connection()
        finally:
            self._adapter.connections.clear_thread_connection()

    @contextmanager
    def using(self, connection: Any) -> Iterator[None]:
        """Lends a connection to a thread that has none."""
        connections = self._adapter.connections
        connections.set_thread_connection(connection)
        try:
            yield
        finally:
            connections.clear_thread_connection()

    def close_connection(self, connection: Any) -> None:
        self._adapter.connections.close(connection)

    def call_undisturbed(self, macro: str, arguments: Mapping[str, Any]) -> Any:
        """On the main thread, Snowflake's connector takes Ctrl-C for itself during each query. On another it cannot."""
        if self._adapter.type() != "snowflake":
            return self.call(macro, arguments)
        connection = self._connection()

        def call() -> Any:
            with self.using(connection):
                return self.call(macro, arguments)

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(contextvars.copy_context().run, call).result()

    def call(self, macro: str, arguments: Mapping[str, Any]) -> Any:
        adapter = self._adapter
        self._connection()
        try:
            return _call_macro(self._macros_of(adapter)[macro], arguments)
        except Exception as error:
            raise MacroError(self.explained(error)) from error

    def explained(self, error: Exception) -> str:
        """A macro's error, with what the project can tell of its cause."""
        return dbt_wording.with_attach_advice(self._manifest, error_text(error))

    def _macros_of(self, adapter: Any) -> Mapping[str, Callable[..., Any]]:
        """The package's macros in one dbt context, which lasts until a build replaces the adapter."""
        bound = self._bound
        if bound is None or bound[0] is not adapter:
            # A copy, because from dbt 1.12 on the namespace is a view of the manifest.
            macros = dict(adapter.execute_macro("package_macros", macro_resolver=self._manifest, project=PACKAGE))
            # dbt would make a macro's Jinja module, and resolve a dispatch, again for each of many thousand calls.
            for macro in macros.values():
                macro.get_macro = functools.cache(macro.get_macro)
            macros["dialect"].context[PACKAGE] = macros
            macros["dialect"] = functools.cache(macros["dialect"])
            bound = self._bound = (adapter, macros)
        return bound[1]

    @property
    def folder(self) -> Path:
        return Path(self._adapter.config.project_root).resolve()

    @property
    def target_folder(self) -> Path:
        return Path(self._adapter.config.project_target_path).resolve()

    def duckdb_connection(self) -> Any:
        """A further connection to a DuckDB warehouse, for the caller to close."""
        return self._adapter.acquire_connection(PACKAGE).handle.cursor().cursor()

    def roll_back(self) -> None:
        # DuckDB raises if no transaction is open, and a dead connection has nothing to undo.
        with suppress(Exception):
            self._adapter.connections.get_thread_connection().handle.rollback()

    def upstream(self, node_ids: Iterable[str]) -> set[str]:
        """These nodes and all that dbt builds for them, short of the package's own models."""
        found: set[str] = set()
        waiting = list(node_ids)
        while waiting:
            node = self._manifest.nodes.get(waiting.pop())
            if node and node.package_name != PACKAGE and node.unique_id not in found:
                found.add(node.unique_id)
                waiting.extend(node.depends_on_nodes)
        return found

    def build(self, node_ids: set[str], hooks: set[str], on_node: Callable[[str], None]) -> dict[str, str]:
        """Runs `dbt build` on just these nodes, with the named on-run hooks. Returns why each failed node failed."""
        if variable := _partial_build_variable():
            reason = f"{variable} is set, so the models would lack rows. Nothing was built or published. Unset it."
            return dict.fromkeys(node_ids, reason)
        # deepcopy fails on disabled nodes and YAML selectors, and this build has no use for them.
        self._manifest.disabled, self._manifest.selectors = {}, {}
        manifest = self._manifest.deepcopy()
        for node in list(manifest.nodes.values()):
            if node.resource_type == "operation" and not hooks.intersection(node.tags):
                del manifest.nodes[node.unique_id]

        def report(event: Any) -> None:
            if event.info.name == "NodeStart":
                on_node(" ".join(dbt_wording.activity(manifest, event.data.node_info.unique_id)))

        # A selector cannot spell a path that has a space or a comma.
        for node_id in node_ids:
            manifest.nodes[node_id].tags.append(BUILD_TAG)
        outcome = self._invoke(
            ["build", "--indirect-selection", "buildable", "--select", f"tag:{BUILD_TAG}"],
            manifest=manifest,
            callbacks=[report],
        )
        if isinstance(outcome.exception, KeyboardInterrupt):
            raise outcome.exception
        if outcome.exception:
            return dict.fromkeys(node_ids, f"dbt build failed. {error_text(outcome.exception)}")

        failures: dict[str, str] = {}
        for result in outcome.result:
            if result.status in ("error", "fail", "partial success"):
                node = result.node
                blamed = {"test": node.depends_on_nodes, "unit_test": node.depends_on_nodes, "operation": node_ids}
                for node_id in blamed.get(node.resource_type, [node.unique_id]):
                    failures[node_id] = dbt_wording.build_failure(manifest, node, result.message)[:MESSAGE_LIMIT]
        for result in outcome.result:
            if result.status == "skipped" and not self.upstream([result.node.unique_id]).intersection(failures):
                failures[result.node.unique_id] = f"dbt build skipped {result.node.name}."
        for node_id in node_ids.difference(failures, (result.node.unique_id for result in outcome.result)):
            if not (node := manifest.nodes[node_id]).is_ephemeral:
                failures[node_id] = (
                    f"dbt build did not run {node.name}, so its rows may be stale. "
                    "Unset any DBT_ variable that narrows a build, such as DBT_EXCLUDE_RESOURCE_TYPES."
                )
        return failures

    def close(self) -> None:
        """Also frees DuckDB's file, which dbt would keep locked until the process ends."""
        if self._adapter:
            self._adapter.cleanup_connections()
        if self._file_lock:
            self._file_lock.close()
            self._adapter.connections.close_all_connections()
