{#
    The tables and views of the state's schema and of every workspace's, as a work table. Snowflake refuses to list a
    large database, so there the schemas are named.
#}
{% macro read_catalog(run) %}
    {% set size = run.engine.schemas_per_catalog_read %}
    {% if not size %} {{ return(outstage.store(run, "catalog", outstage.catalog_tables(run.home[0]))) }} {% endif %}
    {% set known = "select schema_name from {} as workspaces union select schema_name from {} as tables".format(
        run.state.workspaces, run.state.workspace_tables
    ) %}
    {% set schemas = outstage.fetch(known).rows | map("first") | reject("eq", run.home[1]) | sort %}
    {% set read = namespace(table=none) %}
    {% for some in ([run.home[1]] + schemas) | batch(size) %}
        {% set read.table = outstage.add_to_catalog(run, read.table, some) %}
    {% endfor %}
    {{ return(read.table) }}
{% endmacro %}

{# The catalog as this run last read it. #}
{% macro catalog_of(run) %} {{ return(run.work_tables.get("catalog") or outstage.read_catalog(run)) }} {% endmacro %}

{# Makes the work table if there is none yet, and returns it. A read that is too large is made again in halves. #}
{% macro add_to_catalog(run, table, schemas) %}
    {% set select = outstage.catalog_tables(run.home[0], schemas) %}
    {% set read = (
        outstage.attempt(
            run, outstage.send, [outstage.insert_select(table, ["schema_name", "identifier", "kind"], select)]
        )
        if table
        else outstage.attempt(run, outstage.store, [run, "catalog", select])
    ) %}
    {% if not read.error %} {{ return(table or read.result) }} {% endif %}
    {% if "too much data" not in read.error or schemas | length == 1 %} {% do outstage.fail(read.error) %} {% endif %}
    {% set first, second = schemas | slice(2) %}
    {{ return(outstage.add_to_catalog(run, outstage.add_to_catalog(run, table, first), second)) }}
{% endmacro %}
