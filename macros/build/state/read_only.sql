{#
    A `state` for a run that must leave no lasting change. A missing table reads as empty. The `writable` tables are
    temporary copies, and so are those that a migration would change, which is then applied to the copy.
#}
{% macro read_only_state(run, found, writable) %}
    {% if not run.engine.memory_schema and not found.tables.objects.kind %}
        {% do outstage.send_each(outstage.create_schema_statements(outstage.qualified(run.home), run)) %}
    {% endif %}

    {% set migrations = outstage.migrations(found, run.state) %}
    {% set copied = writable + migrations | map(attribute="changes") | list %}
    {% set state = {} %}
    {% for name, table in found.tables.items() %}
        {% set relation = table.relation if table.kind else outstage.no_rows(table.columns) %}
        {% if name in copied %}
            {% set relation = outstage.store(run, "copy_of_" ~ name, "select * from " ~ relation ~ " as original") %}
        {% endif %}
        {% do state.update({name: relation}) %}
    {% endfor %}
    {% do outstage.send_each(outstage.migrations(found, state) | map(attribute="statement")) %}
    {{ return(state) }}
{% endmacro %}
