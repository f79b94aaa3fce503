{# dbt quotes every name by default, but a customer should not have to. #}
{% macro postgres__outstage_name_case(part) %}
    {{ return(none if part and part != "workspace" and outstage.dbt_quotes(part) else "lower") }}
{% endmacro %}

{% macro postgres__outstage_schema_sql(database, schema) %} {{ return(outstage.quoted(schema)) }} {% endmacro %}

{% macro postgres__outstage_missing_database(database) %}
    {% set message = "A connection to PostgreSQL reads only its own database, and " ~ database ~ " is another." %}
    {{ return(none if database == target.database else message) }}
{% endmacro %}

{# information_schema lacks materialized views, and whatever this role has no privilege on. #}
{% macro postgres__outstage_catalog_tables(database, schemas) %}
    select
        cast(nspname as text) as schema_name,
        cast(relname as text) as identifier,
        case when relkind = 'v' then 'view' else 'table' end as kind
    from pg_class
    inner join pg_namespace on relnamespace = pg_namespace.oid
    where
        relkind in ('r', 'p', 'f', 'm', 'v')
        and relpersistence <> 't'
        and current_database() = {{ outstage.literal(database) }}
        {% if schemas %} and {{ outstage.is_in("nspname", schemas) }} {% endif %}
{% endmacro %}

{% macro postgres__outstage_catalog_schemas(database) %}
    select cast(nspname as text) as schema_name from pg_namespace
{% endmacro %}

{% macro postgres__outstage_catalog_databases() %}
    select cast(current_database() as text) as database_name
{% endmacro %}

{% macro postgres__outstage_schemas_with_other_objects(database) %}
    select cast(nspname as text) as schema_name
    from pg_namespace
    inner join pg_depend on refobjid = pg_namespace.oid and refclassid = cast('pg_namespace' as regclass)
    where deptype = 'n'
{% endmacro %}

{#
    A domain counts as its base type, and an enum, a composite or citext as text. A snapshot must not depend on such a
    type, since dropping it would take a column of history along.
#}
{% macro postgres__outstage_column_types(relation, known_to_exist) %}
    {% set cause = relation is not string and outstage.missing_database(relation.database) %}
    {% do outstage.fail(cause) if cause %}
    {% set name = outstage.literal(relation | string) %}
    {% set columns %}
        with recursive
            bases as (
                select attnum, attname, atttypid as type_id, atttypmod as modifier, '' as brackets, false as is_derived
                from pg_attribute
                where attnum > 0 and not attisdropped
                    and attrelid = {{ ("cast({} as regclass)" if known_to_exist else "to_regclass({})").format(name) }}
                union all
                select
                    attnum,
                    attname,
                    case when typtype = 'd' then typbasetype else typelem end,
                    case when typtype = 'd' then typtypmod else modifier end,
                    case when typtype = 'd' then brackets else '[]' end,
                    is_derived or typtype = 'd'
                from bases
                inner join pg_type on type_id = pg_type.oid
                where typtype = 'd' or typcategory = 'A'
            )

        select
            attname,
            case when as_text then 'text' else format_type(type_id, modifier) end || brackets,
            is_derived or as_text
        from bases
        inner join (
            select oid, typtype in ('c', 'e') or typname = 'citext' as as_text
            from pg_type
            where typtype <> 'd' and typcategory <> 'A'
        ) as types on type_id = types.oid
        order by attnum
    {% endset %}
    {{ return(outstage.fetch(columns).rows) }}
{% endmacro %}
