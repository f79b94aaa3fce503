{% macro duckdb__outstage_name_case(part) %} {{ return("lower") }} {% endmacro %}

{% macro duckdb__outstage_is_unsendable(name) -%} false {%- endmacro %}

{% macro duckdb__outstage_catalog_tables(database, schemas) %}
    {% for kind in ["table", "view"] %}
        select lower(schema_name) as schema_name, lower({{ kind }}_name) as identifier, '{{ kind }}' as kind
        from duckdb_{{ kind }}s()
        where
            lower(database_name) = {{ outstage.literal(database | lower) }}
            {% if schemas %} and {{ outstage.is_in("lower(schema_name)", schemas | map("lower")) }} {% endif %}
            {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}

{% macro duckdb__outstage_catalog_schemas(database) %}
    select lower(schema_name) as schema_name
    from duckdb_schemas()
    where lower(database_name) = {{ outstage.literal(database | lower) }}
{% endmacro %}

{% macro duckdb__outstage_catalog_databases() %}
    select lower(database_name) as database_name from duckdb_databases()
{% endmacro %}

{% macro duckdb__outstage_schemas_with_other_objects(database) %}
    {% for kind in ["function", "sequence", "type"] %}
        select lower(schema_name) as schema_name
        from duckdb_{{ kind }}s()
        where lower(database_name) = {{ outstage.literal(database | lower) }} {{ "union" if not loop.last }}
    {% endfor %}
{% endmacro %}

{% macro duckdb__outstage_column_types(relation, known_to_exist) %}
    {% if not known_to_exist and not relation.external %}
        {% set tables = outstage.nested(outstage.catalog_tables(relation.database, [relation.schema])) %}
        {% set is_it = outstage.matching({"identifier": relation.identifier.replace('""', '"') | lower}) %}
        {% if not outstage.has_rows(tables, is_it) %} {{ return([]) }} {% endif %}
    {% endif %}
    {% set rows = outstage.query("describe select * from " ~ relation) %}
    {{ return(zip(rows | map(attribute="column_name"), rows | map(attribute="column_type"))) }}
{% endmacro %}
