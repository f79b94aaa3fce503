{# The workspace with this ID, in any case, or failing that each one with exactly this client ID. #}
{% macro sought_workspaces(workspaces, sought_id) %}
    {% set sought = outstage.literal(sought_id) %}
    {% set has_the_id = "lower(workspace_id) = lower(" ~ sought ~ ")" %}
    select *
    from {{ workspaces }} as workspaces
    where
        {{ has_the_id }}
        or (
            {{ outstage.exact_text("client_id") }} = {{ sought }}
            and (select count(*) from {{ workspaces }} as all_workspaces where {{ has_the_id }}) = 0
        )
{% endmacro %}
