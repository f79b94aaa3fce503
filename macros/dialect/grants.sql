{# The statements that grant or revoke, by `verb`, the reading of a database, schema, table or view. #}
{% macro access_statements(verb, kind, name, reader_kind, reader) %}
    {{ return(adapter.dispatch("outstage_access_statements", "outstage")(verb, kind, name, reader_kind, reader)) }}
{% endmacro %}
{% macro default__outstage_access_statements(verb, kind, name, reader_kind, reader) %} {{ return([]) }} {% endmacro %}

{# The statements that take every grant on a schema, future ones too, from all but its owner and this session's role. #}
{% macro schema_revokes(database, schema) %}
    {{ return(adapter.dispatch("outstage_schema_revokes", "outstage")(database, schema)) }}
{% endmacro %}
{% macro default__outstage_schema_revokes(database, schema) %} {{ return([]) }} {% endmacro %}
