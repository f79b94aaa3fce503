{{ config(materialized="incremental", unique_key="event_id", incremental_strategy="delete+insert") }}

-- jsonb sorts its keys, so its text is the same for equal dimensions.
with
    valid_rows as (
        select
            md5(concat_ws('|', event_time, metric_type, labels, fixed_dimensions)) collate "C" as event_id,
            event_time,
            metric_type,
            metric_value,
            labels,
            fixed_dimensions,
            loaded_at
        from {{ source("raw", "metrics") }}
        where
            event_time is not null and metric_type is not null and abs(metric_value) < 'infinity'
            {% if is_incremental() %}
                and event_time >= (select date_trunc('day', max(event_time)) - interval '1 day' from {{ this }})
            {% endif %}
    )

select distinct on (event_id) *
from valid_rows
order by event_id, loaded_at desc
