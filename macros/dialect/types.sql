{# Sorts a warehouse type into the few kinds that Outstage's rules speak of. #}
{% macro type_kind(data_type) %}
    {% set kinds = [
        ["other", ".*\\]$"],
        ["text", "(VARCHAR|CHARACTER|TEXT|STRING|ENUM|UUID)\\b"],
        ["integer", "U?(TINY|SMALL|BIG|HUGE)?INT(EGER)?$|(NUMBER|NUMERIC|DECIMAL)\\(\\d+, ?0\\)|NUMBER$"],
        ["number", "NUMBER|NUMERIC|DECIMAL|DECFLOAT|FLOAT|DOUBLE|REAL|BIGNUM"],
        ["boolean", "BOOLEAN"],
        ["zoned_timestamp", "TIMESTAMP(\\S* WITH TIME ZONE|_L?TZ)"],
        ["timestamp", "TIMESTAMP|DATE(TIME)?\\b"],
        ["object", "OBJECT|VARIANT|JSON|STRUCT|MAP"],
        ["null", '"?NULL'],
    ] %}
    {% for kind, pattern in kinds if modules.re.match("(" ~ pattern ~ ")", data_type | upper) %}
        {{ return(kind) }}
    {% endfor %}
    {{ return("other") }}
{% endmacro %}

{# The engine's name for a kind of column. The FOCUS example uses it, and so do the views made from that. #}
{% macro sql_type(kind) %} {{ return(outstage.engine().types[kind]) }} {% endmacro %}

{# An expression as one of the kinds that Outstage stores. #}
{% macro typed(expression, kind) %}
    {% if kind == "text" %} {{ return(outstage.exact_text(expression)) }} {% endif %}
    {{ return("cast(" ~ expression ~ " as " ~ outstage.sql_type(kind) ~ ")") }}
{% endmacro %}

{# A described number column as the double that has its digits. #}
{% macro as_double(column) %} {{ return(adapter.dispatch("outstage_as_double", "outstage")(column)) }} {% endmacro %}
{% macro default__outstage_as_double(column) -%} cast({{ column.sql }} as double) {%- endmacro %}

{# False for NaN and the infinities. #}
{% macro is_finite(expression) %}
    {{ return(adapter.dispatch("outstage_is_finite", "outstage")(expression)) }}
{% endmacro %}
{% macro default__outstage_is_finite(expression) -%} isfinite({{ expression }}) {%- endmacro %}

{# A stored value as a column's new type. Times convert through UTC, whatever the session's zone. #}
{% macro retyped(expression, old_type, column) %}
    {% set old_kind = outstage.type_kind(old_type) %}
    {% if old_kind == "zoned_timestamp" and column.kind == "timestamp" %}
        {% set expression = outstage.utc_time({"sql": expression, "kind": old_kind, "data_type": old_type}) %}
    {% elif old_kind == "timestamp" and column.kind == "zoned_timestamp" %}
        {% set expression = outstage.rfc3339(expression) %}
    {% endif %}
    {# Old text may be longer than the new column allows. #}
    {% set is_text = column.kind == "text" and column.data_type.lower().startswith(("varchar", "character")) %}
    {{ return("cast(" ~ expression ~ " as " ~ ("varchar" if is_text else column.data_type) ~ ")") }}
{% endmacro %}

{# For a date or timestamp type that holds less than microseconds, the same without a zone. Otherwise none. #}
{% macro coarse_time_type(data_type) %}
    {% set coarse = modules.re.match("(DATE$|TIMESTAMP_M?S$|TIMESTAMP(_[LN]?TZ)?\\([0-5]\\))", data_type | upper) %}
    {{ return(modules.re.sub("_L?TZ", "_NTZ", coarse.group(0)) if coarse else none) }}
{% endmacro %}
