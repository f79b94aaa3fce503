-- A metrics view over a FOCUS billing export, for DuckDB and Snowflake. Every column that tells two
-- charges apart must be a dimension: without SkuId and ResourceId, different charges look like duplicates.
{% set columns = adapter.get_columns_in_relation(source("billing", "focus")) if execute else [] %}
select
    -- FOCUS writes its times in UTC. Only text is cast: a cast would turn a zoned time into the session's own.
    {% for column in columns if column.name | lower == "chargeperiodstart" and column.is_string() %}
        cast(chargeperiodstart as {{ outstage.sql_type("timestamp") }})
    {% else %} chargeperiodstart
    {% endfor %} as event_time,
    'cost' as metric_type,
    cast(billedcost as double) as metric_value,
    tags as labels,
    {{
        outstage.json_object(
            {
                "project_id": "subaccountid",
                "service_description": "servicename",
                "region": "regionid",
                "sku_id": "skuid",
                "resource_id": "resourceid",
            }
        )
    }} as fixed_dimensions
from {{ source("billing", "focus") }}
