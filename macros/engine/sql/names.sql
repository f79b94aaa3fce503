{% macro quoted(name) %} {{ return('"' ~ name.replace('"', '""') ~ '"') }} {% endmacro %}

{# Names as the catalog spells them, quoted and joined: a database, a schema and perhaps a table. #}
{% macro qualified(names) %} {{ return('"' ~ names | map("replace", '"', '""') | join('"."') ~ '"') }} {% endmacro %}

{% macro quoted_list(names) %} {{ return('"' ~ names | map("replace", '"', '""') | join('", "') ~ '"') }} {% endmacro %}

{# In UTF-8. #}
{% macro byte_count(name) %} {{ return(modules.re.sub("%..", "x", name | urlencode) | length) }} {% endmacro %}

{# A name as the catalog spells it. `part` is database, schema or identifier, for dbt's quoting config. #}
{% macro stored_name(name, part=none) %} {{ return(outstage.stored_names([name], part)[0]) }} {% endmacro %}

{# [database, schema] of a dbt node or target, as the catalog spells them. #}
{% macro location_of(node) %}
    {{ return([outstage.stored_name(node.database, "database"), outstage.stored_name(node.schema, "schema")]) }}
{% endmacro %}

{% macro exact_relation(database, schema, identifier) %}
    {{ return(api.Relation.create(
        database=database.replace('"', '""'),
        schema=schema.replace('"', '""'),
        identifier=identifier.replace('"', '""'),
        quote_policy={"database": true, "schema": true, "identifier": true},
    )) }}
{% endmacro %}

{#
    How every name of an object or a column is compared. SQL never folds one itself, since engines differ. The two
    letters are those that Python would lowercase otherwise than the stored names have them.
#}
{% macro folded(name) %} {{ return(outstage.all_folded([name])[0]) }} {% endmacro %}

{% macro all_folded(names) %}
    {{ return(names | map("replace", "İ", "i") | map("replace", "Σ", "σ") | map("lower") | list) }}
{% endmacro %}
