{#
    A rule: a table is missing although it once existed. A partial dbt build creates only some of them, but a job
    writes only when it has all of its own, and the runner creates every one.
#}
{% macro lost_tables(tables, catalog, writers, place) %}
    with
        lost as (
            select distinct tables.table_name, tables.identifier
            from {{ tables }} as tables
            inner join {{ writers }} as writers on writers.writer in (tables.writer, 'runner')
            left join
                {{ catalog }} as existing
                on {{ outstage.agreeing("tables", "existing", ["schema_name", "identifier"]) }}
            where tables.is_needed and existing.kind is null
        )

    {% for code, summaries in {"lost_table": 0, "lost_summary": 1}.items() %}
        select
            {{ outstage.finding(
                code, outstage.literal(place), names=outstage.joined_text("lower(identifier)", ", ", "identifier")
            ) }}
        from lost
        having
            count(*) > 0 and count(case when table_name = 'export_summary' then 1 end) = {{ summaries }}
            {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
