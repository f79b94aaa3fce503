{# The workspace with this ID, in any case, or failing that each one with exactly this client ID. #}
{% macro sought_workspaces(workspaces, sought_id) %}
    {% set sought = outstage.literal(sought_id) %}
    {% set has_the_id = "lower(workspace_id) = lower(" ~ sought ~ ")" %}
    select *
    from {{ workspaces }} as workspaces
    where {{ has_the_id }} or {{ outstage.exact_text("client_id") }} = {{ sought }}
    qualify dense_rank() over (order by case when {{ has_the_id }} then 0 else 1 end) = 1
{% endmacro %}
