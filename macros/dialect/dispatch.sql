{# The engine's own version of a macro: for "sha256" on DuckDB, duckdb__outstage_sha256. #}
{% macro dialect(name) %}
    {% if target.type not in ("duckdb", "snowflake") %}
        {% do outstage.fail("Outstage runs on DuckDB and Snowflake, not " ~ target.type ~ ". Choose another target.") %}
    {% endif %}
    {# dbt resolves a direct call of adapter.dispatch while it parses, so on another engine no project would parse. #}
    {% set dispatch = adapter.dispatch %}
    {# The prefix keeps a user's own default__sha256 from changing event IDs. #}
    {{ return(dispatch("outstage_" ~ name, "outstage")) }}
{% endmacro %}


{#
    What the engine can do:
    types                    its name for each kind of column that Outstage stores
    table_options            what follows the name in CREATE TABLE
    replacements             how a workspace's table or view, {}, is replaced by a select, {}, and keeps its grants;
                             `transient` is for a table that can be made again, and so needs no backup
    ungranted_replacements   the same, but every grant is lost
    name_limit               the longest schema name, or none
    json_limit               the most characters of JSON rows in one statement, or none
    has_roles                whether it has grants
    has_transient_tables     whether `transient` differs from `table`
    has_transactional_ddl    whether many DDL statements can be one transaction
    memory_schema            where temporary tables lie if they cost memory; none if they lie in an ordinary schema
    needs_lease              whether two processes could write at once
    detached_query_seconds   how long a runner's query can outlive it
    schemas_per_catalog_read the most schemas that one read of the catalog names, or none if it can read them all
    schema_limit             the number of schemas in a database at which dbt stops, or none
#}
{% macro engine() %} {{ return(outstage.dialect("engine")()) }} {% endmacro %}

{# The statements that prepare a connection, and those that undo it before dbt's next model. #}
{% macro session_statements(is_runner=false) %}
    {{ return(outstage.dialect("session_statements")(is_runner)) }}
{% endmacro %}

{# Where a lease is needed: ends the queries of another session. #}
{% macro cancel_statement(session_id) %} {{ return(outstage.dialect("cancel_statement")(session_id)) }} {% endmacro %}

{# The statements that make the current schema current again, where CREATE SCHEMA changes it. #}
{% macro schema_restorers() %} {{ return(outstage.dialect("schema_restorers")()) }} {% endmacro %}

{# The statement that creates a table of the state, as state_table defines it, unless it exists. #}
{% macro create_state_table(relation, definition) %}
    {{ return(outstage.dialect("create_state_table")(relation, definition)) }}
{% endmacro %}
