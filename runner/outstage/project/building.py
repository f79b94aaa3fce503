"""`dbt build` for the nodes that the exports read."""

import os
from collections.abc import Callable, Iterable
from typing import Any

from outstage import dbt_wording
from outstage.dbt_wording import error_text
from outstage.project.connections import PACKAGE

BUILD_TAG = "outstage_requested"


def upstream(manifest: Any, node_ids: Iterable[str]) -> set[str]:
    """These nodes and all that dbt builds for them, short of the package's own models."""
    found: set[str] = set()
    waiting = list(node_ids)
    while waiting:
        node = manifest.nodes.get(waiting.pop())
        if node and node.package_name != PACKAGE and node.unique_id not in found:
            found.add(node.unique_id)
            waiting.extend(node.depends_on_nodes)
    return found


def build(
    parsed: Any, invoke: Callable[..., Any], node_ids: set[str], hooks: set[str], on_node: Callable[[str], None]
) -> dict[str, str]:
    if variable := _partial_build_variable():
        reason = f"{variable} is set, so the models would lack rows. Nothing was built or published. Unset it."
        return dict.fromkeys(node_ids, reason)
    # deepcopy fails on disabled nodes and YAML selectors, and this build has no use for them.
    parsed.disabled, parsed.selectors = {}, {}
    manifest = parsed.deepcopy()
    for node in list(manifest.nodes.values()):
        if node.resource_type == "operation" and not hooks.intersection(node.tags):
            del manifest.nodes[node.unique_id]

    def report(event: Any) -> None:
        if event.info.name == "NodeStart":
            on_node(" ".join(dbt_wording.activity(manifest, event.data.node_info.unique_id)))

    # A selector cannot spell a path that has a space or a comma.
    for node_id in node_ids:
        manifest.nodes[node_id].tags.append(BUILD_TAG)
    outcome = invoke(
        ["build", "--indirect-selection", "buildable", "--select", f"tag:{BUILD_TAG}"],
        manifest=manifest,
        callbacks=[report],
    )
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if outcome.exception:
        return dict.fromkeys(node_ids, f"dbt build failed. {error_text(outcome.exception)}")
    return _failures(manifest, node_ids, outcome.result)


def _failures(manifest: Any, node_ids: set[str], results: Any) -> dict[str, str]:
    failures: dict[str, str] = {}
    for result in results:
        if result.status in ("error", "fail", "partial success"):
            node = result.node
            blamed = {"test": node.depends_on_nodes, "unit_test": node.depends_on_nodes, "operation": node_ids}
            for node_id in blamed.get(node.resource_type, [node.unique_id]):
                failures[node_id] = dbt_wording.build_failure(manifest, node, result.message)[
                    : dbt_wording.MESSAGE_LIMIT
                ]
    for result in results:
        if result.status == "skipped" and not upstream(manifest, [result.node.unique_id]).intersection(failures):
            failures[result.node.unique_id] = f"dbt build skipped {result.node.name}."
    for node_id in node_ids.difference(failures, (result.node.unique_id for result in results)):
        if not (node := manifest.nodes[node_id]).is_ephemeral:
            failures[node_id] = (
                f"dbt build did not run {node.name}, so its rows may be stale. "
                "Unset any DBT_ variable that narrows a build, such as DBT_EXCLUDE_RESOURCE_TYPES."
            )
    return failures


def _partial_build_variable() -> str | None:
    """The environment variable, if any, under which dbt would build models from only some of their rows."""
    for flag in ("EMPTY", "SAMPLE"):
        given = [name for name in (f"DBT_ENGINE_{flag}", f"DBT_{flag}") if os.environ.get(name)]
        if given and os.environ[given[0]].strip().lower() not in ("0", "false", "f", "no", "n", "off", ""):
            return given[0]
    return None
