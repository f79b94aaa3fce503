{# A part of a summary row. With a `failure`, its message, it has failed. #}
{% macro new_part(name, failure=none) %}
    {{ return({
        "name": name,
        "status": "Fail" if failure else "Success",
        "message": failure and failure[:4000],
        "updated": false,
        "file_size_bytes": 0,
        "warnings": [],
    }) }}
{% endmacro %}

{# The part with these further warnings. #}
{% macro warned(part, findings) %}
    {% if not findings %} {{ return(part) }} {% endif %}
    {{ return(dict(
        part,
        warnings=part.warnings + findings | map(attribute="message") | list,
        warning_codes=part.get("warning_codes", []) + findings | map(attribute="code") | list,
    )) }}
{% endmacro %}
