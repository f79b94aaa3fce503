{#
    A checkpoint merges a table's small row groups. It judges them by rows, not bytes, so after each new summary it
    would unpack and compress all the old ones, at about 300 bytes of memory a part. No table can opt out. So once that
    would cost over 60 MB, merging is off for all tables until this process closes the file. Row groups whose rows are
    all deleted are still freed.
#}
{% macro duckdb__outstage_spare_old_summaries(run, found) %}
    {# A running sum can stop early. A total would load a block of 256 KB for each unmerged run. #}
    {% set excess %}
        select sum(total_count) over (rows unbounded preceding) as parts
        from {{ run.state.export_summary }}
        qualify parts > 200000
        limit 1
    {% endset %}
    {% if found.tables.export_summary.kind and outstage.query(excess) %}
        {# A profile may lock the configuration, which costs only memory. #}
        {% do run.catch(outstage.send, ["set global max_vacuum_tasks = 0"]) %}
        {# Every run adds to these and reads all of them, so they must still be merged. #}
        {% for name in ["windows", "row_counts"] if found.tables[name].kind %}
            {% do outstage.merge_row_groups(run.state[name]) %}
        {% endfor %}
    {% endif %}
{% endmacro %}

{# Does for one table what a checkpoint would, if its rows fit in one row group. #}
{% macro merge_row_groups(table) %}
    {% if 0 < outstage.count_rows(table) <= 122880 %}
        {% set copy = "temp.main.outstage_merged__work" %}
        {% do outstage.transaction([
            outstage.create_table(copy, "select * from " ~ table, "create or replace temporary table"),
            outstage.delete_where(table, "true"),
            "insert into " ~ table ~ " select * from " ~ copy,
            "drop table " ~ copy,
        ]) %}
    {% endif %}
{% endmacro %}
