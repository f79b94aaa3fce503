"""`dbt build --select +model` for the nodes that the exports read."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from outstage import dbt_wording
from outstage.project.connections import PACKAGE

# Stands for a node that every export needs, so that a failed hook stops them all.
HOOKS = "hooks"
PARTIAL_BUILD_FLAGS = ("EMPTY", "SAMPLE", "EVENT_TIME_START", "EVENT_TIME_END")


def upstream(manifest: Any, node_ids: Iterable[str]) -> set[str]:
    """These nodes and their ancestors, as far as the package's own models."""
    found: set[str] = set()
    waiting = list(node_ids)
    while waiting:
        if (node_id := waiting.pop()) not in found:
            found.add(node_id)
            waiting += [] if _is_own(node_id) else manifest.expect(node_id).depends_on_nodes
    return found


def build(
    manifest: Any, invoke: Callable[..., Any], node_ids: set[str], on_node: Callable[[str], None]
) -> dict[str, str]:
    """Returns why each node cannot be trusted, with the causes before their consequences."""
    if not (selectors := sorted(set(_selectors(manifest, node_ids)))):
        return {}
    models = [node_id for node_id in node_ids if not _is_only_tested(node_id)]
    if models and (variable := _partial_build_variable()):
        reason = f"{variable} is set, so the models would lack rows. Nothing was built or published. Unset it."
        return dict.fromkeys(models, reason)

    def report(event: Any) -> None:
        if event.info.name == "NodeStart":
            on_node(" ".join(dbt_wording.activity(manifest, event.data.node_info.unique_id)))

    outcome = invoke(["build", "--no-empty", "--select", *selectors], callbacks=[report])
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if outcome.exception:
        return dict.fromkeys([HOOKS, *models], f"dbt build failed. {dbt_wording.error_text(outcome.exception)}")
    return _failures(manifest, upstream(manifest, node_ids), outcome.result)


def _is_own(node_id: str) -> bool:
    return node_id.startswith(f"model.{PACKAGE}.")


def _is_only_tested(node_id: str) -> bool:
    """dbt cannot build a source, and the package's models would run the exports."""
    return _is_own(node_id) or node_id.startswith("source.")


def _selectors(manifest: Any, node_ids: set[str]) -> Iterator[str]:
    """+node, wherever that stays clear of the package's models. --exclude would also drop the tests that read them."""
    waiting, seen = list(node_ids), set(node_ids)
    while waiting:
        node = manifest.expect(waiting.pop())
        if _is_only_tested(node.unique_id):
            tests = (test for test in manifest.nodes.values() if test.resource_type == "test")
            yield from (_name(test) for test in tests if node.unique_id in test.depends_on_nodes)
        elif any(map(_is_own, upstream(manifest, [node.unique_id]))):
            yield _name(node)
            waiting += set(node.depends_on_nodes) - seen
            seen.update(node.depends_on_nodes)
        else:
            yield f"+{_name(node)}"


def _name(node: Any) -> str:
    """A selector cannot spell a space or a comma, so a wildcard stands for each odd character."""
    return "fqn:" + re.sub(r"[^\w.]", "?", ".".join(node.fqn))


def _failures(manifest: Any, needed: set[str], results: Any) -> dict[str, str]:
    def blamed(node: Any) -> list[str]:
        by_kind = {"test": node.depends_on_nodes, "unit_test": node.depends_on_nodes, "operation": [HOOKS]}
        return list(by_kind.get(node.resource_type, [node.unique_id]))

    failures: dict[str, str] = {}
    for result in results:
        if result.status in ("error", "fail", "partial success"):
            for node_id in blamed(result.node):
                failures.setdefault(node_id, dbt_wording.build_failure(manifest, result.node, result.message))
    for node in (result.node for result in results if result.status == "skipped"):
        # A skipped test leaves its own model unproven, and says nothing against one that it refers to.
        for node_id in [node.attached_node] if getattr(node, "attached_node", None) else blamed(node):
            failures.setdefault(node_id, f"dbt build skipped {node.name}.")
    for node_id in sorted(needed.difference(failures, (result.node.unique_id for result in results))):
        if not _is_only_tested(node_id) and not (node := manifest.expect(node_id)).is_ephemeral:
            failures[node_id] = (
                f"dbt build did not run {node.name}, so its rows may be stale. "
                "Unset any DBT_ variable that narrows a build, such as DBT_EXCLUDE_RESOURCE_TYPES."
            )
    return failures


def _partial_build_variable() -> str | None:
    """The environment variable, if any, under which dbt would build models from only some of their rows."""
    for flag in PARTIAL_BUILD_FLAGS:
        given = [name for name in (f"DBT_ENGINE_{flag}", f"DBT_{flag}") if os.environ.get(name)]
        if given and os.environ[given[0]].strip().lower() not in ("0", "false", "f", "no", "n", "off", ""):
            return given[0]
    return None
