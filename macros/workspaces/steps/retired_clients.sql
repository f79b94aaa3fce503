{# The clients that have a chosen, retired workspace in these segments, and no live one. #}
{% macro retired_clients(workspaces, segment_names, is_chosen="true") %}
    select client_id
    from {{ workspaces }} as workspaces
    where {{ outstage.is_in("segment", segment_names) }}
    group by client_id
    having {{ outstage.any_row(is_chosen) }} and not {{ outstage.any_row("not is_retired") }}
{% endmacro %}
