{# Snowflake sorts NaN above infinity, so this excludes it too. #}
{% macro snowflake__outstage_is_finite(expression) -%} abs({{ expression }}) < cast('inf' as double) {%- endmacro %}

{# HASH gives values that compare equal one hash, so whatever equality overlooks is added as a further argument. #}
{% macro snowflake__outstage_row_hash(columns, qualifier) %}
    {# The order of an object's keys in TO_JSON is not promised, so the pieces of that text are sorted. #}
    {% set json_pieces = (
        "md5(array_to_string(array_sort(strtok_to_array(to_json(cast({0} as variant)), '{{}},')), ','))"
    ) %}
    {% set forms = [
        ["GEO", "st_asewkt({0})"],
        ["VARCHAR|TEXT|STRING", "md5(cast({0} as varchar))"],
        ["FLOAT|DOUBLE|REAL", "{0}, case when {0} = 0 then cast({0} as varchar) end"],
        ["TIMESTAMP_TZ", "{0}, cast({0} as timestamp_ntz)"],
        ["VARIANT", "{0}, typeof({0}), " ~ json_pieces],
        ["OBJECT|ARRAY|MAP", "{0}, " ~ json_pieces],
        ["", "{0}"],
    ] %}
    {% set values = [] %}
    {% for column in columns %}
        {% for pattern, form in forms if modules.re.match("(" ~ pattern ~ ")", column.data_type | upper) %}
            {% if loop.first %} {% do values.append(form.format(qualifier ~ column.sql)) %} {% endif %}
        {% endfor %}
    {% endfor %}
    {{ return("hash(" ~ (values | join(", ") or "0") ~ ")") }}
{% endmacro %}

{% macro snowflake__outstage_numbering() %}
    {{ return({"column": ", row_number() over (order by seq8()) as row_position", "read": "select * from {}"}) }}
{% endmacro %}
