"""`dbt build --select +model` for the nodes that the exports read."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from outstage.project import wording
from outstage.project.connections import PACKAGE

EVENTS = f"model.{PACKAGE}.outstage_events"
# Stands for a node that every export needs, so that a failed hook stops them all.
HOOKS = "hooks"
PARTIAL_BUILD_FLAGS = ("EMPTY", "SAMPLE", "EVENT_TIME_START", "EVENT_TIME_END")


class Failure(NamedTuple):
    message: str
    # The nodes that must not be exported.
    subjects: set[str]
    # Those, and any that a test compares them with.
    involved: set[str]


def upstream(manifest: Any, node_ids: Iterable[str]) -> set[str]:
    """These nodes and their ancestors, as far as the package's own models."""
    return _reachable(node_ids, lambda node_id: [] if _is_own(node_id) else manifest.parent_map[node_id])


def needs_events(manifest: Any, node_ids: list[str]) -> bool:
    """Whether building these nodes reads the events, in a model or in a test."""
    children = (child for node_id in upstream(manifest, node_ids) for child in manifest.child_map[node_id])
    return EVENTS in upstream(manifest, [*node_ids, *(child for child in children if child.startswith("test."))])


def build(
    manifest: Any,
    invoke: Callable[..., Any],
    node_ids: set[str],
    precedes_ingestion: bool,
    on_node: Callable[[str], None],
) -> list[Failure]:
    """Causes come before their consequences."""
    if not (selectors := _selectors(manifest, node_ids)):
        return []
    if precedes_ingestion:  # A test that needs today's events would otherwise keep them out for ever.
        for test in _tests(manifest, _reachable([EVENTS], manifest.child_map.get)):
            selectors += ["--exclude", test]
    models = [node_id for node_id in node_ids if not _is_only_tested(node_id)]
    if models and (variable := _partial_build_variable()):
        return _of_each(
            models, f"{variable} is set, so the models would lack rows. Nothing was built or published. Unset it."
        )

    def report(event: Any) -> None:
        if event.info.name == "NodeStart":
            on_node(" ".join(wording.activity(manifest, event.data.node_info.unique_id)))

    outcome = invoke(["build", "--no-empty", "--select", *selectors], callbacks=[report])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if outcome.exception:
        return _of_each([HOOKS, *models], f"dbt build failed. {wording.error_text(outcome.exception)}")
    return list(_failures(manifest, upstream(manifest, node_ids), outcome.result))


def _reachable(node_ids: Iterable[str], neighbours: Callable[[str], Iterable[str]]) -> set[str]:
    found, waiting = set[str](), list(node_ids)
    while waiting:
        if (node_id := waiting.pop()) not in found:
            found.add(node_id)
            waiting += neighbours(node_id)
    return found


def _is_own(node_id: str) -> bool:
    return node_id.startswith(f"model.{PACKAGE}.")


def _is_only_tested(node_id: str) -> bool:
    """dbt cannot build a source, and the package's models would run the exports."""
    return _is_own(node_id) or node_id.startswith("source.")


def _selectors(manifest: Any, node_ids: set[str]) -> list[str]:
    """+node, wherever that stays clear of the package's models. Excluding those would drop their tests too."""
    readers = _reachable(filter(_is_own, manifest.nodes), manifest.child_map.get)
    selectors = []
    for node_id in _reachable(node_ids, lambda n: manifest.parent_map[n] if n in readers and not _is_own(n) else []):
        if _is_only_tested(node_id):
            selectors += _tests(manifest, manifest.child_map[node_id])
        else:
            selectors.append(("" if node_id in readers else "+") + _name(manifest, node_id))
    return sorted(selectors)


def _tests(manifest: Any, node_ids: Iterable[str]) -> list[str]:
    return [_name(manifest, node_id) for node_id in node_ids if node_id.startswith("test.")]


def _name(manifest: Any, node_id: str) -> str:
    """A selector cannot spell a space or a comma, so a wildcard stands for each odd character."""
    return "fqn:" + re.sub(r"[^\w.]", "?", ".".join(manifest.expect(node_id).fqn))


def _failures(manifest: Any, needed: set[str], results: Any) -> Iterator[Failure]:
    for result in results:
        if result.status in ("error", "fail", "partial success"):
            yield _of_node(result.node, wording.build_failure(manifest, result.node, result.message))
    for result in results:
        if result.status == "skipped":
            yield _of_node(result.node, f"dbt build skipped {result.node.name}.")
    for node_id in sorted(needed.difference(result.node.unique_id for result in results)):
        if not _is_only_tested(node_id) and not (node := manifest.expect(node_id)).is_ephemeral:
            advice = "Unset any DBT_ variable that narrows a build, such as DBT_EXCLUDE_RESOURCE_TYPES."
            yield _of_node(node, f"dbt build did not run {node.name}, so its rows may be stale. {advice}")


def _of_node(node: Any, message: str) -> Failure:
    """A generic test is about the model or source that declares it, and a singular one about all that it reads."""
    if node.resource_type not in ("test", "unit_test"):
        return _of_each([HOOKS if node.resource_type == "operation" else node.unique_id], message)[0]
    subjects = involved = set(node.depends_on_nodes)
    if getattr(node, "test_metadata", None):
        subjects = {node.attached_node} if node.attached_node else {n for n in involved if n.startswith("source.")}
    return Failure(message, subjects, involved)


def _of_each(node_ids: Iterable[str], message: str) -> list[Failure]:
    return [Failure(message, {node_id}, {node_id}) for node_id in node_ids]


def _partial_build_variable() -> str | None:
    """The environment variable, if any, under which dbt would build models from only some of their rows."""
    for flag in PARTIAL_BUILD_FLAGS:
        given = [name for name in (f"DBT_ENGINE_{flag}", f"DBT_{flag}") if os.environ.get(name)]
        if given and os.environ[given[0]].strip().lower() not in ("0", "false", "f", "no", "n", "off", ""):
            return given[0]
    return None
