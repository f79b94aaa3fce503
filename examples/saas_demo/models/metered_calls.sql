-- Stands in for a metering service: 31 days of calls up to today, with the faults that real feeds have.
{{ config(materialized="table") }}

with
    days as (
        select cast({{ outstage.literal(outstage.clock()) }} as date) - cast(age as integer) as day, age
        from range(31) as ages(age)
    ),

    readings as (
        select
            day,
            age,
            client_id,
            workspace_id,
            region,
            feature,
            round(
                seats
                * calls_per_seat
                * (case when isodow(day) > 5 then 0.3 else 1 end)
                * (0.8 + hash(day, workspace_id, feature) % 400 / 1000)
            ) as calls
        from days, {{ ref("tenants") }}, {{ ref("features") }}
    )

select
    day,
    client_id,
    region,
    feature,
    -- The meter was down for one client on one day.
    case when age = 6 and workspace_id = 'cedar' then null else calls end as calls,
    day + interval 25 hours as loaded_at
from readings

union all

-- One day's file was loaded twice.
select day, client_id, region, feature, calls, day + interval 30 hours
from readings
where age = 3 and workspace_id = 'birch'

union all

-- A reading arrived without its date.
select null, client_id, region, 'search', 1200, null
from {{ ref("tenants") }}
where workspace_id = 'elm'
