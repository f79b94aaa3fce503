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
            select
                '{{ noun }} ' || {{ name }} as place,
                schema_name,
                {{ outstage.customer_of("owners") }} as client_id,
                is_retired
            from {{ rows }} as owners
            where {{ name }} is not null {{ "union all" if not loop.last }}
        {% endfor %}
    )
{%- endmacro %}

{# A workspace with no client, such as a reseller's, is a customer too. #}
{% macro customer_of(alias) -%}
    coalesce({{ alias }}.client_id, 'workspace ' || lower({{ alias }}.workspace_id))
{%- endmacro %}
