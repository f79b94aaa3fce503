{#
    A relation of each place through which a client gets rows, in words, such as "role ELM_READER". Either may be none.
#}
{% macro places(workspaces, locations=none) -%}
    (
        {% for rows, noun, name in [
            [workspaces, "schema", "schema_name"],
            [workspaces, "role", "reader_role"],
            [workspaces, "share", "snowflake_share"],
            [locations, "location", "location"],
        ] if rows %}
            select '{{ noun }} ' || {{ name }} as place, schema_name, client_id, is_retired
            from {{ rows }} as owners
            where {{ name }} is not null and client_id is not null {{ "union all" if not loop.last }}
        {% endfor %}
    )
{%- endmacro %}
