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

    select
        case
            when {{ outstage.any_row("table_name = 'export_summary'") }} then 'lost_summary' else 'lost_table'
        end as code,
        {{ outstage.literal(place) }} as subject,
        {{ outstage.say(
            "The state in {place} has lost {names}, so nothing was loaded. Restore what is missing from a backup, or"
            ~ " rebuild what the other tables can tell: dbt run-operation outstage.rebuild_state",
            place=outstage.literal(place),
            names=outstage.joined_text("lower(identifier)", ", ", "identifier"),
        ) }} as message
    from lost
    having count(*) > 0
{% endmacro %}
