{#
    A checkpoint merges a table's small row groups. It judges them by rows, not bytes, so after each new summary it
    would unpack and compress all the old ones, at about 300 bytes of memory a part. No table can opt out. So once that
    would cost over 60 MB, merging is off for all tables until this process closes the file. Row groups whose rows are
    all deleted are still freed, and the tables that every run appends to are merged here, at their ends only.
#}
{% macro duckdb__outstage_spare_old_summaries(run, found) %}
    {# A running sum can stop early. A total would load a block of 256 KB for each row group. #}
    {% set excess %}
        select sum(total_count) over (rows unbounded preceding) as parts
        from {{ run.state.export_summary }}
        qualify parts > {{ outstage.mergeable_parts() }}
        limit 1
    {% endset %}
    {% if found.tables.export_summary.kind and outstage.query(excess) %}
        {# A locked configuration, or a catalog without row groups, must not stop the run. #}
        {% do run.catch(outstage.take_over_merging, [run, found]) %}
    {% endif %}
{% endmacro %}

{% macro take_over_merging(run, found) %}
    {% do outstage.send("set global max_vacuum_tasks = 0") %}
    {% do outstage.merge_last_row_groups(
        run.state.export_summary, outstage.mergeable_summaries(run.state.export_summary)
    ) %}
    {% set row_group_size = 122880 %}
    {% for name in ["workspace_summaries", "events", "ledger", "windows", "row_counts"] if found.tables[name].kind %}
        {% do outstage.merge_last_row_groups(run.state[name], row_group_size) %}
    {% endfor %}
{% endmacro %}

{# The most parts that a run should rewrite. #}
{% macro mergeable_parts() %} {{ return(200000) }} {% endmacro %}

{# How many of the last summaries hold no more parts than that. #}
{% macro mergeable_summaries(summaries) %}
    {% set latest %}
        select sum(total_count) over (order by rowid desc) as parts
        from {{ summaries }}
        where rowid >= {{ outstage.first_of_last_rows(summaries, 1024) }}
    {% endset %}
    {{ return(outstage.count_rows(outstage.nested(latest), "parts <= " ~ outstage.mergeable_parts())) }}
{% endmacro %}

{# The row ID at which a table's last rows begin. Finding it reads no column. #}
{% macro first_of_last_rows(table, row_count) %}
    {{ return(outstage.query(
        "select coalesce(min(id), 0) as id from (select rowid as id from " ~ table
        ~ " order by id desc limit " ~ row_count ~ ")"
    )[0].id) }}
{% endmacro %}

{#
    Each run's rows form a row group, and a scan loads a block for each. So once 8 groups at a table's end hold no more
    than `row_limit` rows together, this appends their rows again as one group, and deletes the old ones.
#}
{% macro merge_last_row_groups(table, row_limit) %}
    {% set last_groups %}
        with
            row_groups as (
                select sum(sum(count)) over (order by row_group_id desc) as rows_to_end
                from pragma_storage_info({{ outstage.literal(table) }})
                where column_path = '[0]'
                group by row_group_id
            )

        select max(rows_to_end) as row_count
        from row_groups
        where rows_to_end <= {{ row_limit }}
        having count(*) >= 8
    {% endset %}
    {% for found in outstage.query(last_groups) %}
        {% set is_last = "rowid >= " ~ outstage.first_of_last_rows(table, found.row_count) %}
        {% set copy = "temp.main.outstage_merged__work" %}
        {% do outstage.transaction([
            outstage.create_table(
                copy,
                "select * from " ~ table ~ " where " ~ is_last ~ " order by rowid",
                "create or replace temporary table",
            ),
            outstage.delete_where(table, is_last),
            "insert into " ~ table ~ " select * from " ~ copy,
            "drop table " ~ copy,
        ]) %}
    {% endfor %}
{% endmacro %}
