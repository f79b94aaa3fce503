{# The named columns of a registry as trimmed text, less blank rows. `columns` is {name: SQL} for those that it has. #}
{% macro origin_rows(relation, names, columns) %}
    with
        cells as (
            select
                {% for name in names %}
                    nullif(
                        trim({{ outstage.exact_text(columns.get(name, "null")) }}), ''
                    ) as {{ name }}{{ "," if not loop.last }}
                {% endfor %}
            from {{ relation }}
        )

    select *
    from cells
    where coalesce({{ names | join(", ") }}) is not null
{% endmacro %}
