-- Hourly runs that ended before the source's first row. Each commits by itself, because one bulk insert would lay the
-- tables out differently. Runs on such a history turn DuckDB's merging off, and leave a row group for every 8 of them.
set max_vacuum_tasks = 0
;
set checkpoint_threshold = '1GB'
;

create temporary table model_events as select *, row_number() over (order by event_id) - 1 as place from outstage_events;
create temporary table model_receipt as select * from outstage_ledger limit 1;
create temporary table model_summaries as select * from export_summary;
set variable model_count = (select count(*) from model_events)
;

{% for hour in range(runs) %}
    {% set at = "timestamp '" ~ until ~ "' - to_hours(" ~ (runs - hour) ~ ")" %}
    {% set run_id = "%016x" | format(hour) %}
    create or replace temporary table new_events as
    select model_events.* exclude (place) replace (
        sha256('{{ hour }}/' || n) as event_id,
    {{ at }} - to_seconds(n % 3600) as event_time,
    {{ at }} as ingested_at,
        '{{ run_id }}00000000' as run_id
    )
    from range({{ events_a_run }}) as numbers(n)
    inner join model_events on place = n % getvariable('model_count');

    insert into outstage_events select * from new_events;

    insert into outstage_ledger
    select model_receipt.* replace (
        new_events.event_id as event_id, new_events.run_id as event_run_id, {{ at }} as acknowledged_at
    )
    from model_receipt, new_events;

    insert into export_summary
    select * replace ('{{ run_id }}00000000' as run_id, {{ at }} as start_at, {{ at }} as end_at)
    from model_summaries
    where export_id = 'usage';

    insert into export_summary
    select model_summaries.* replace (
        '{{ run_id }}00000001' as run_id,
    {{ parts }} as total_count,
    {{ parts }} as success_count,
    {{ at }} as start_at,
    {{ at }} as end_at,
        (
            select to_json(list({
                'name': 'w' || divide(n, 3) || '/table_' || n % 3,
                'status': 'Success',
                'message': null,
                'updated': false,
                'file_size_bytes': 0,
                'warnings': [],
                'row_count': hash(n) % 10000 + {{ hour }}
            }))
            from range({{ parts }}) as numbers(n)
        ) as files
    )
    from model_summaries
    where export_id = 'customers';

    {% if loop.index % 8 == 0 %}
        checkpoint
        ;
    {% endif %}
{% endfor %}
