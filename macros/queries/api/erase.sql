{% macro api_plan_erasure(run, client_id, object_name, conditions) %}
    {% set request = {"client_id": client_id, "object_name": object_name, "conditions": conditions} %}
    {{ return(outstage.plan_erasure(run, request)) }}
{% endmacro %}

{% macro api_erase(run, plan) %} {{ return(outstage.erase(run, plan)) }} {% endmacro %}

{% macro api_unerased_places(run, plan) %}
    {% set state, rows = run.state, [] %}
    {% for object in plan.objects %}
        {% do rows.append([object.segment, object.table_name, object.snapshot_name]) %}
    {% endfor %}
    {% set searched = outstage.given_rows({"segment": "text", "table_name": "text", "snapshot_name": "text"}, rows) %}
    {{ return(outstage.check({
        "left": outstage.unerased_places(
            searched, state.object_versions, state.workspace_tables, state.locations, state.files
        )
    })) }}
{% endmacro %}

{# Whether the client has a live workspace, and whether it has anything for prune. #}
{% macro api_client_standing(run, client_id) %}
    {% set state, is_client = run.state, outstage.matching({"client_id": client_id}) %}
    {{ return({
        "is_live": outstage.has_rows(state.workspaces, is_client ~ " and not is_retired"),
        "has_leftovers": (
            outstage.has_rows(state.workspaces, is_client ~ " and is_retired")
            or outstage.has_rows(state.locations, is_client)
        ),
    }) }}
{% endmacro %}
