{#
    The view's rows in a period, at most `limit` of them. Rows with no time belong to every period, and so do those
    whose ID is in `wanted_ids`, if that is given.
#}
{% macro period_rows(view, columns, period, limit, wanted_ids=none) %}
    select *
    from {{ view }}
    where
        {{ columns.event_time.sql }} is null
        or ({{ outstage.in_period(period, outstage.utc_time(columns.event_time)) }})
        {% if wanted_ids %}
            or {{ outstage.exact_text(columns.event_id.sql) }} in (select event_id from {{ wanted_ids }} as wanted_ids)
        {% endif %}
    {% if limit %} limit {{ limit }} {% endif %}
{% endmacro %}

{#
    A select list of the view's columns in Outstage's types. JSON's null stands for a null object, so that equal texts
    join.
#}
{% macro typed_view_columns(columns) %}
    {{ outstage.finite_time(outstage.utc_time(columns.event_time)) }} as event_time,
    {{ outstage.exact_text(columns.metric_type.sql) }} as metric_type,
    {{ outstage.as_double(columns.metric_value) }} as metric_value,
    {% for name in outstage.dimension_columns() %}
        {% set text = outstage.column_json_text(columns[name]) if name in columns else "null" %}
        coalesce({{ outstage.exact_text(text) }}, 'null') as raw_{{ name }},
    {% endfor %}
    nullif({{ outstage.exact_text(columns.event_id.sql if "event_id" in columns else "null") }}, '') as own_id
{% endmacro %}
