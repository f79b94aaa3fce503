select
    (select count(*) from outstage_events),
    (select sum(total_count) from export_summary where start_at < '{{ before }}')
