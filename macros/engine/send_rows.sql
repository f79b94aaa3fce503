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
    {% if run.engine.has_transactional_ddl and not outstage.attempt(run, outstage.send_ddl, [statements]).error %}
        {{ return([success] * rows | length) }}
    {% endif %}
    {% set outcomes = [] %}
    {% for script in scripts %}
        {% do outcomes.append(outstage.attempt(run, outstage.send_ddl, [script])) %}
    {% endfor %}
    {{ return(outcomes) }}
{% endmacro %}
