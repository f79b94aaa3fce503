{#
    Sends the DDL of an action's rows. Returns an outcome for each, which has its `error` or none. A row that an
    interrupt cut short has no outcome.
#}
{% macro send_rows(run, action, rows, senders) %}
    {% set success = {"error": none} %}
    {% if run.dry_run %} {{ return([success] * rows | length) }} {% endif %}
    {% set scripts, statements = [], [] %}
    {% for row in rows %}
        {% do scripts.append(action.statements(run, row)) %} {% do statements.extend(scripts[-1]) %}
    {% endfor %}
    {% if senders %} {{ return(senders.send_all(outstage.send_ddl, scripts)) }} {% endif %}

    {# A batch that fails is tried again one row at a time, to tell whose fault it was. #}
    {% if run.engine.ddl_per_transaction and not outstage.try_ddl(run, statements, is_batch=true).error %}
        {{ return([success] * rows | length) }}
    {% endif %}
    {% set outcomes = [] %}
    {% for script in scripts %} {% do outcomes.append(outstage.try_ddl(run, script)) %} {% endfor %}
    {{ return(outcomes) }}
{% endmacro %}
