{% macro literals(values) %}
    {% set rendered = [] %}
    {% for value in values %} {% do rendered.append(outstage.literal(value)) %} {% endfor %}
    {{ return(rendered | join(", ")) }}
{% endmacro %}

{# Unlike a bare IN, this takes an empty list. #}
{% macro is_in(expression, values) %}
    {% set listed = outstage.literals(values) %}
    {{ return("(" ~ expression ~ " in (" ~ listed ~ "))" if listed else "false") }}
{% endmacro %}

{# Every column of {column: value} has its value. #}
{% macro matching(values) %}
    {% set conditions = [] %}
    {% for column, value in values.items() %}
        {% do conditions.append(column ~ " = " ~ outstage.literal(value)) %}
    {% endfor %}
    {{ return(conditions | join(" and ")) }}
{% endmacro %}

{# Two aliases agree in each of these columns. #}
{% macro agreeing(left, right, columns) -%}
    {%- for column in columns %}
        {{ "and" if not loop.first }} {{ left }}.{{ column }} = {{ right }}.{{ column }}
    {% endfor -%}
{%- endmacro %}

{# A described column of `alias` for comparing: text byte for byte, whatever its collation. #}
{% macro comparable(field, alias) %}
    {% set column = alias ~ "." ~ field.sql %}
    {{ return(outstage.exact_text(column) if field.kind == "text" else column) }}
{% endmacro %}

{# Unlike NOT IN, this is a join on every engine, however many rows `relation` has. #}
{% macro is_absent(alias, relation, column="event_id") -%}
    not exists (select 1 from {{ relation }} as present where present.{{ column }} = {{ alias }}.{{ column }})
{%- endmacro %}

{% macro starts_with(expression, text) -%}
    left({{ expression }}, {{ text | length }}) = {{ outstage.literal(text) }}
{%- endmacro %}

{# An aggregate: some row meets the condition. #}
{% macro any_row(condition) -%} (count(case when {{ condition }} then 1 end) > 0) {%- endmacro %}

{#
    A period has a start, which it includes, and an end or none. It also includes any `gaps`, each a start and an end.
    One that has `extra_times`, a relation, includes each event_time in that too, but those lie outside its bounds.
#}
{% macro in_period(period, time="event_time") -%}
    {%- if period.extra_times -%}
        (
            ({{ outstage.in_bounds(period, time) }})
            or {{ time }} in (select extra.event_time from {{ period.extra_times }} as extra)
        )
    {%- else -%} {{ outstage.in_bounds(period, time) }}
    {%- endif -%}
{%- endmacro %}

{% macro in_bounds(period, time="event_time") -%}
    (
        {%- for start, end in [[period.start, period.end]] + (period.gaps or []) %}
            {{ "or" if not loop.first }} {{ time }} >= {{ outstage.literal(start) }}
            {%- if end %} and {{ time }} < {{ outstage.literal(end) }} {%- endif %}
        {% endfor -%}
    )
{%- endmacro %}

{# The nearest time that Python can hold, and add a day to. #}
{% macro in_calendar(time) -%}
    {%- set first = outstage.literal(modules.datetime.datetime(1, 1, 1)) -%}
    {%- set last = outstage.literal(modules.datetime.datetime(9999, 12, 30)) -%}
    case when {{ time }} < {{ first }} then {{ first }} when {{ time }} > {{ last }} then {{ last }} else {{ time }} end
{%- endmacro %}

{% macro contains(text, part) -%} (replace({{ text }}, {{ part }}, '') <> {{ text }}) {%- endmacro %}
