{# A rule: stage rows that have no client, or in an incremental object no time or key. It points to one. #}
{% macro row_problems(rows, layout) %}
    {% for column, fault in outstage.row_faults(layout).items() %}
        select
            {{ outstage.finding(
                "null_value", outstage.literal(layout.name), fault=outstage.literal(fault), count="x__count",
                id="nullif(x__client_id, '')", key="x__key",
            ) }}
        from
            (
                select x__client_id, {{ outstage.key_text(layout) }} as x__key, count(*) over () as x__count
                from {{ rows }} as stage_rows
                where {{ column }} is null
                order by 1, 2
                limit 1
            ) as example {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}

{# {column: its fault's name} for the columns that no row may lack. #}
{% macro row_faults(layout) %}
    {% set client = (layout.controls or {}).get("x__client_id", {}).get("name", "x__client_id") %}
    {% set faults = {"x__client_id": "a null or empty " ~ client | lower} %}
    {% if layout.load_mode != "full" %}
        {% do faults.update(x__timestamp="a null x__timestamp") %}
        {% for field in layout.key_fields %}
            {% do faults.update({field.sql: "a null " ~ (field.source or field).name}) %}
        {% endfor %}
    {% endif %}
    {{ return(faults) }}
{% endmacro %}

{% macro is_faulty(layout) %}
    {{ return("(" ~ outstage.row_faults(layout) | join(" is null or ") ~ " is null)") }}
{% endmacro %}

{# A row's key for a message, such as "cp__id: 7". Null if it has none that reads as text. #}
{% macro key_text(layout) %}
    {% set keys = [] %}
    {% for field in layout.key_fields if field.kind not in ("object", "other") %}
        {% set value = outstage.exact_text("coalesce(left(cast(" ~ field.sql ~ " as varchar), 80), 'null')") %}
        {% do keys.append(outstage.literal(field.source.name | lower ~ ": ") ~ " || " ~ value) %}
    {% endfor %}
    {{ return(keys | join(" || ', ' || ") or "cast(null as varchar)") }}
{% endmacro %}
