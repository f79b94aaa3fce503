{# descendants_of the stored workspaces. A project without a hierarchy is spared the recursion. #}
{% macro descendants_now(run) %}
    {% set segments = outstage.segments_with(run, "hierarchy", true) %}
    {% if not segments %} {{ return(outstage.no_descendants()) }} {% endif %}
    {{ return(outstage.stored_descendants(run, outstage.is_in("segment", segments))) }}
{% endmacro %}

{% macro no_descendants() %}
    {{ return(outstage.no_rows({"segment": "text", "schema_name": "text", "client_id": "text"})) }}
{% endmacro %}

{# Whatever the settings now say, these are the descendants whose rows the workspaces may hold. #}
{% macro stored_descendants(run, condition="true") %}
    {% set live = outstage.rows_where(run.state.workspaces, "not is_retired and " ~ condition) %}
    {{ return(outstage.nested(outstage.descendants_of(live))) }}
{% endmacro %}

{# workspace_slices of every stored workspace. #}
{% macro slices_now(run) %}
    {% set state = run.state %}
    {{ return(outstage.nested(
        outstage.workspace_slices(state.workspaces, outstage.descendants_now(run), state.objects, state.slices)
    )) }}
{% endmacro %}

{#
    The statements that commit with a change of outstage_workspaces. A parent that loses a descendant is tainted, and
    one that gains one has views that are too narrow.
#}
{% macro follow_descendants(run) %}
    {% set state = run.state %}
    {% if not (
        outstage.segments_with(run, "hierarchy", true)
        or outstage.has_rows(state.workspaces, "parent_schema is not null")
    ) %}
        {{ return([]) }}
    {% endif %}
    {% set after = outstage.stored_descendants(run) %}
    {% set before = outstage.store(run, "former_descendants", "select * from " ~ after ~ " as descendants") %}
    {% set parents_with_more = (
        "(select schema_name from (select * from {} as one except select * from {} as other) as surplus)"
    ) %}
    {% set is_narrow = "load_as = 'view' and schema_name in " ~ parents_with_more.format(after, before) %}
    {{ return(
        [
            outstage.update_where(
                state.workspace_tables, {"is_pending": true}, is_narrow ~ " and " ~ outstage.is_split(run)
            )
        ]
        + outstage.taint_clients_rows(run, "schema_name in " ~ parents_with_more.format(before, after))
    ) }}
{% endmacro %}
