{#
    A checkpoint merges a table's small row groups. It judges them by rows, not bytes, so after each new summary it
    would unpack and compress all the old ones, at about 300 bytes of memory a part. No table can opt out. So once that
    would cost over 60 MB, merging is off for all tables until this process closes the file. Row groups whose rows are
    all deleted are still freed.
#}
{% macro duckdb__outstage_spare_old_summaries(run) %}
    {% set history = outstage.query("select sum(total_count) as parts from " ~ run.state.export_summary)[0] %}
    {% if (history.parts or 0) > 200000 %}
        {# A profile may lock the configuration, which costs only memory. #}
        {% do run.catch(outstage.send, ["set global max_vacuum_tasks = 0"]) %}
    {% endif %}
{% endmacro %}
