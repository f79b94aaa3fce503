{#
    Every difference between engines is a macro of this folder, with a default. An engine's folder overrides it where
    it differs or is faster. The prefix outstage_ keeps a user's own default__sha256 from changing event IDs.

    This stands for a default where engines have no form in common.
#}
{% macro unknown_engine(arguments=none) %}
    {% do outstage.fail("Outstage runs on DuckDB and Snowflake, not " ~ adapter.type() ~ ". Choose another target.") %}
{% endmacro %}

{#
    What the engine can do:
    types                    its name for each kind of column that Outstage stores
    table_options            what follows the name in CREATE TABLE
    replacements             how a workspace's table or view, {}, is replaced by a select, {}, and keeps its grants
    ungranted_replacements   the same, but every grant is lost
    name_limit               the longest schema name, or none
    json_limit               the most characters of JSON rows in one statement, or none
    has_roles                whether it has grants
    unsendable_names         a pattern for the names that dbt cannot send in double quotes, or none
    barred_column_names      the names, in lowercase, that no column may have, even in quotes
    has_transactional_ddl    whether many DDL statements can be one transaction
    memory_schema            where temporary tables lie if they cost memory; none if they lie in an ordinary schema
    needs_lease              whether two processes could write at once
    detached_query_seconds   how long a runner's query can outlive it
    schemas_per_catalog_read the most schemas that one read of the catalog names, or none if it can read them all
    schema_limit             the number of schemas in a database at which dbt stops, or none
#}
{% macro engine() %} {{ return(adapter.dispatch("outstage_engine", "outstage")()) }} {% endmacro %}
{% macro default__outstage_engine() %} {{ outstage.unknown_engine(varargs) }} {% endmacro %}

{# The statements that prepare a connection, and those that undo it before dbt's next model. #}
{% macro session_statements(is_runner=false) %}
    {{ return(adapter.dispatch("outstage_session_statements", "outstage")(is_runner)) }}
{% endmacro %}
{% macro default__outstage_session_statements(is_runner) %} {{ return({"begin": [], "end": []}) }} {% endmacro %}

{# The statements that give a session UTC and the engine's usual text for each type, and those that undo it. #}
{% macro plain_session() %} {{ return(adapter.dispatch("outstage_plain_session", "outstage")()) }} {% endmacro %}
{% macro default__outstage_plain_session() %} {{ outstage.unknown_engine(varargs) }} {% endmacro %}

{# Where a lease is needed: ends the queries of another session. #}
{% macro cancel_statement(session_id) %}
    {{ return(adapter.dispatch("outstage_cancel_statement", "outstage")(session_id)) }}
{% endmacro %}
{% macro default__outstage_cancel_statement(session_id) %} {{ return(none) }} {% endmacro %}

{# Where a lease is needed: this session's ID. #}
{% macro session_id() %} {{ return(adapter.dispatch("outstage_session_id", "outstage")()) }} {% endmacro %}
{% macro default__outstage_session_id() %} {{ return(none) }} {% endmacro %}

{# The statements that take every grant on a schema, future ones too, from all but its owner and this session's role. #}
{% macro schema_revokes(database, schema) %}
    {{ return(adapter.dispatch("outstage_schema_revokes", "outstage")(database, schema)) }}
{% endmacro %}
{% macro default__outstage_schema_revokes(database, schema) %} {{ return([]) }} {% endmacro %}

{# The statements that make the current schema current again, where CREATE SCHEMA changes it. #}
{% macro schema_restorers() %} {{ return(adapter.dispatch("outstage_schema_restorers", "outstage")()) }} {% endmacro %}
{% macro default__outstage_schema_restorers() %} {{ return([]) }} {% endmacro %}

{# The statement that creates a table of the state, as state_table defines it, unless it exists. #}
{% macro create_state_table(relation, definition) %}
    {{ return(adapter.dispatch("outstage_create_state_table", "outstage")(relation, definition)) }}
{% endmacro %}
{% macro default__outstage_create_state_table(relation, definition) %}
    {{ return(outstage.create_table(relation, outstage.initial_rows(definition))) }}
{% endmacro %}
