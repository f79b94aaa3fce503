{#
    Carries out a plan_erasure in the warehouse, and returns its `receipt`, its `failures` and how many tables it
    `emptied`. The snapshots lose the rows
    in one transaction, which also taints every copy. So after a kill, any run or a second erasure finishes the work.
#}
{% macro erase(run, plan) %}
    {% set client_id, state = plan.request.client_id, run.state %}
    {# The client may have left the registry since the last run. A broken registry must not hold up an erasure. #}
    {% if client_id %} {% do outstage.attempt(run, outstage.record_departure, [run, client_id]) %} {% endif %}

    {# These come first, while the keys that they are matched by can still be found. #}
    {% set receipt = [] %}
    {% for object in plan.objects %}
        {% for row in object.retired if row.row_count or not row.condition %}
            {% do outstage.erase_retired(run, row) %}
            {% do receipt.append({
                "segment": object.segment,
                "kind": "retired table" if row.condition else "dropped table",
                "place": row.schema_name ~ "." ~ row.identifier,
                "row_count": row.row_count,
                "file_count": none,
            }) %}
        {% endfor %}
    {% endfor %}

    {% set statements = [] %}
    {% for object in plan.objects if object.condition %}
        {% do statements.append(outstage.delete_where(object.snapshot.relation, object.condition)) %}
        {% if not client_id %} {% do statements.extend(outstage.follow_erased_rows(run, object, plan)) %} {% endif %}
        {% do statements.append(outstage.taint_old_views(run, object)) %}
    {% endfor %}
    {% if client_id %}
        {% do statements.extend(
            outstage.taint_clients_rows(run, outstage.holds_client(run, client_id))
            + outstage.forget_client(run, client_id)
        ) %}
    {% endif %}
    {% do outstage.transaction(statements + outstage.forget_mentions(outstage.key_mentions(run))) %}

    {% set of_copies = outstage.query(outstage.erasure_receipt(
        plan.erased,
        outstage.slices_now(run),
        outstage.descendants_now(run),
        state.workspace_tables,
        state.locations,
        state.files,
    )) %}
    {% set emptied = outstage.count_rows(
        outstage.held_now(run, outstage.read_catalog(run)),
        "is_tainted and must_empty and existing_kind is not null and not is_retired",
    ) %}
    {% set failures = outstage.refill_tainted(run) %}
    {% do failures.extend(
        outstage.drop_unused_snapshots(run, outstage.read_catalog(run), outstage.new_failures(run))
    ) %}
    {{ return({"receipt": of_copies + receipt, "emptied": emptied, "failures": failures}) }}
{% endmacro %}

{# Runs retire no workspace of a segment that does not publish here, so this does for a client that has gone. #}
{% macro record_departure(run, client_id) %}
    {% do outstage.record_retirements(run) %}
    {% set unread = outstage.unread_segments(run) %}
    {% set idle = outstage.segments_with(run, "publishes", false) | reject("in", unread) | list %}
    {% if idle %}
        {% set given, is_client = outstage.load_registries(run), outstage.matching({"client_id": client_id}) %}
        {% if not outstage.has_rows(outstage.nested(outstage.registry(given.entries, given.lifecycle)), is_client) %}
            {% do outstage.send(outstage.update_where(
                run.state.workspaces,
                {"is_retired": true, "parent_schema": none},
                is_client ~ " and " ~ outstage.is_in("segment", idle),
            )) %}
        {% endif %}
    {% endif %}
{% endmacro %}

{% macro erase_retired(run, row) %}
    {% set table = outstage.workspace_table(run, row) %}
    {% set this = outstage.matching({"schema_name": row.schema_name, "table_name": row.table_name}) %}
    {% set rows_left = outstage.count_rows(table) - row.row_count %}
    {# Its fingerprint no longer tells what it holds, so it must be published again if it ever returns. #}
    {% do outstage.send(
        outstage.update_where(run.state.workspace_tables, {"is_pending": true, "row_count": rows_left}, this)
    ) %}
    {% do outstage.send_each(
        [outstage.delete_where(table, row.condition)] if row.condition else outstage.drop_statements(run, row)
    ) %}
{% endmacro %}

{# A condition on a table or a location: it is the client's own, or an ancestor's. #}
{% macro holds_client(run, client_id) %}
    {% set is_client = outstage.matching({"client_id": client_id}) %}
    {{ return(
        "(" ~ is_client ~ " or schema_name in (select schema_name from " ~ outstage.stored_descendants(run)
        ~ " as descendants where " ~ is_client ~ "))"
    ) }}
{% endmacro %}

{#
    The statements that follow a deletion of some rows from a snapshot. A copy is clean only if it equals what its
    workspace would get now. An older one may hold such rows although the snapshot had none.
#}
{% macro follow_erased_rows(run, object, plan) %}
    {% set of_object, concerned = outstage.of_object(object), ["true"] %}
    {% for name, value in plan.request.conditions if name | lower in object.snapshot.client_names %}
        {% do concerned.append(outstage.holds_client(run, value)) %}
    {% endfor %}
    {% set changed = "(select client_id as x__client_id from " ~ plan.erased ~ " where " ~ of_object ~ ")" %}
    {% set current = outstage.rows_where(outstage.slices_now(run), of_object ~ " and fingerprint is not null") %}
    {% set is_stale_table %}
        {{ of_object }}
        and {{ concerned | last }}
        and not {{ outstage.is_in("schema_name", object.retired | map(attribute="schema_name")) }}
        and (
            is_pending
            or schema_name || '/' || coalesce(fingerprint, '')
            not in (select schema_name || '/' || fingerprint from {{ current }} as offered)
        )
    {% endset %}
    {% set is_stale_file %}
        table_name = {{ outstage.literal(object.table_name) }}
        and location || '/' || fingerprint not in (
            select places.location || '/' || offered.fingerprint
            from {{ run.state.locations }} as places
            inner join {{ current }} as offered on places.schema_name = offered.schema_name
        )
    {% endset %}
    {{ return(outstage.measure_slices(run, object, object.snapshot.relation, object.snapshot.columns, changed) + [
        outstage.taint_tables(run, is_stale_table),
        outstage.taint_files(
            run, outstage.matching({"segment": object.segment}) ~ " and " ~ concerned | last, is_stale_file
        ),
    ]) }}
{% endmacro %}
