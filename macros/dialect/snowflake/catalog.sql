{% macro snowflake__outstage_name_case(part) %}
    {{ return(none if part and outstage.dbt_quotes(part) else "upper") }}
{% endmacro %}

{% macro snowflake__outstage_stored_names(names, part) %}
    {{ return(names | map(outstage.name_case(part) or "string") | list) }}
{% endmacro %}

{% macro snowflake__outstage_created_name(name, part) %} {{ return(outstage.stored_name(name, part)) }} {% endmacro %}

{% macro snowflake__outstage_missing_database(database) %} {{ return(none) }} {% endmacro %}

{# dbt-snowflake reads \" as an escape when it splits statements, and would take the rest of the name for SQL. #}
{% macro snowflake__outstage_is_unsendable(name) -%}
    contains({{ name }} || '"', {{ outstage.literal('\\"') }})
{%- endmacro %}

{% macro snowflake__outstage_catalog_tables(database, schemas, further_columns=[]) %}
    select
        table_schema as schema_name,
        table_name as identifier,
        case when table_type = 'VIEW' then 'view' else 'table' end as kind
        {% for column in further_columns %}, {{ column }} {% endfor %}
    from {{ outstage.quoted(database) }}.information_schema.tables
    where table_type <> 'TEMPORARY TABLE' {% if schemas %} and {{ outstage.is_in("table_schema", schemas) }} {% endif %}
{% endmacro %}

{% macro snowflake__outstage_catalog_with_transience(database, schemas) %}
    select
        existing.* exclude (is_transient),
        coalesce(existing.is_transient = 'YES' and homes.is_transient = 'NO', false) as is_transient
    from ({{ outstage.snowflake__outstage_catalog_tables(database, schemas, ["is_transient"]) }}) as existing
    left join
        (
            select schema_name, is_transient
            from {{ outstage.quoted(database) }}.information_schema.schemata
            where {{ outstage.is_in("schema_name", schemas) }}
        ) as homes
        on existing.schema_name = homes.schema_name
{% endmacro %}

{% macro snowflake__outstage_catalog_schemas(database) %}
    select schema_name from {{ outstage.quoted(database) }}.information_schema.schemata
{% endmacro %}

{# Any database's view lists all those of the account. #}
{% macro snowflake__outstage_catalog_databases() %}
    select database_name
    from {{ outstage.quoted(outstage.stored_name(target.database, "database")) }}.information_schema.databases
{% endmacro %}

{% macro snowflake__outstage_schemas_with_other_objects(database) %}
    {% for kind in ["stage", "function", "procedure", "sequence", "file_format", "pipe"] %}
        select {{ kind }}_schema as schema_name
        from {{ outstage.quoted(database) }}.information_schema.{{ kind }}s {{ "union" if not loop.last }}
    {% endfor %}
{% endmacro %}

{# dbt's lookup does not fail on a missing relation, but its type names lose the precision that a snapshot needs. #}
{% macro snowflake__outstage_column_types(relation, known_to_exist) %}
    {% if known_to_exist %}
        {% set rows = outstage.query("describe table " ~ relation) %}
        {{ return(zip(rows | map(attribute="name"), rows | map(attribute="type"))) }}
    {% endif %}
    {% set columns = adapter.get_columns_in_relation(relation) %}
    {{ return(zip(columns | map(attribute="name"), columns | map(attribute="data_type"))) }}
{% endmacro %}
