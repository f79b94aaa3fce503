{# A described date or timestamp column as UTC without zone, cut to the microsecond, in any session zone. #}
{% macro utc_time(column) %} {{ return(outstage.dialect("utc_time")(column)) }} {% endmacro %}

{# Null for an infinite timestamp, which names no moment. #}
{% macro finite_time(expression) %} {{ return(outstage.dialect("finite_time")(expression)) }} {% endmacro %}

{% macro epoch_microseconds(expression) %}
    {{ return(outstage.dialect("epoch_microseconds")(expression)) }}
{% endmacro %}

{% macro plus_seconds(expression, seconds) %}
    {{ return(outstage.dialect("plus_seconds")(expression, seconds)) }}
{% endmacro %}

{# A UTC timestamp as text such as 2026-03-04T10:00:00.000000Z. #}
{% macro rfc3339(expression) %} {{ return(outstage.dialect("rfc3339")(expression)) }} {% endmacro %}

{# The warehouse's own time, as UTC without zone. #}
{% macro warehouse_clock() %} {{ return(outstage.dialect("warehouse_clock")()) }} {% endmacro %}
