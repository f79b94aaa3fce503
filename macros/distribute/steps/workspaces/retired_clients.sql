{# A segment's clients that have a retired workspace and no live one. #}
{% macro retired_clients(workspaces, segment_name) %}
    select client_id
    from {{ workspaces }} as workspaces
    where segment = {{ outstage.literal(segment_name) }}
    group by client_id
    having not {{ outstage.any_row("not is_retired") }}
{% endmacro %}
