{#
    For an object that format 1 loaded, whose hash missed changes and whose watermarks could follow the clock. Its
    slices and workspace tables are measured by what they really hold, so the load that follows publishes exactly the
    tables that are wrong. It is safe to repeat.
#}
{% macro remeasure(run, load) %}
    {% set fields = outstage.snapshot_fields(run, load.snapshot_name) %}
    {% do outstage.transaction(
        outstage.measure_slices(run, load, outstage.private_table(run, load.snapshot_name), fields)
    ) %}

    {% set held = outstage.store(
        run, "measurable_tables", outstage.measurable_tables(run.state.workspace_tables, load.catalog, load)
    ) %}
    {% set scanned = outstage.attempt(
        run, outstage.scan_workspaces, [run, outstage.rows_where(held, "load_as = 'table'"), fields]
    ) %}
    {# A table that someone has altered cannot be scanned. #}
    {% if scanned.error %} {% do outstage.send(outstage.update_held(run, held, {"is_pending": "true"})) %}
    {% else %}
        {% set measured = outstage.remeasured_tables(held, outstage.slices_of(run, load), scanned.result, load) %}
        {% do outstage.send(
            outstage.update_held(run, outstage.nested(measured), {"fingerprint": "done.fingerprint"})
        ) %}
    {% endif %}
{% endmacro %}
