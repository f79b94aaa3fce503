{# Creates those of the named tables that are missing, as dbt would, so that a first run needs no build. #}
{% macro create_state(found, names) %}
    {% set statements = [] %}
    {% for name, table in found.tables.items() if name in names and not table.kind and not table.is_created %}
        {% do statements.append("create schema if not exists " ~ table.schema) %}
        {% do statements.append(outstage.create_table(table.relation, outstage.initial_rows(table))) %}
        {% do table.update(is_created=true) %}
    {% endfor %}
    {% do outstage.send_ddl(statements | unique(case_sensitive=true) | list) %}
{% endmacro %}

{% macro create_state_view(run, verb="create view if not exists") %}
    {% set view = outstage.state_view() %}
    {% set select = outstage.unregistered_clients(run.state.slices, run.state.objects, run.state.workspaces) %}
    {% do outstage.send_ddl([
        "create schema if not exists " ~ view.schema,
        verb ~ " " ~ view.relation ~ " as\n" ~ select,
    ]) %}
{% endmacro %}
