-- A metrics view over a FOCUS billing export, for any of Outstage's warehouses, whose total is the export's BilledCost.
-- Outstage keeps only the first of the rows that share a time and dimensions, so this adds up such lines.
{% set focus = source("billing", "focus") %}
{% set column = outstage.columns_of(focus) %}
with
    charges as (
        select
            {{ outstage.utc_column(focus, "ChargePeriodStart") }} as event_time,
            -- A sum of decimals is the same in any order.
            cast({{ column.billedcost }} as decimal(38, 15)) as billed_cost,
            {{ column.billingcurrency }} as billing_currency,
            {{ outstage.json_column(focus, "Tags") }} as labels,
            {{ column.chargecategory }} as chargecategory,
            {{ column.subaccountid }} as subaccountid,
            {{ column.servicename }} as servicename,
            {{ column.regionid }} as regionid,
            {{ column.skuid }} as skuid,
            {{ column.resourceid }} as resourceid
        from {{ focus }}
    ),

    -- Tags that are only spelt differently are one identity.
    label_sets as ({{ outstage.label_sets("charges") }})

select
    event_time,
    'cost' as metric_type,
    cast(sum(billed_cost) as double precision) as metric_value,
    min(charges.labels) as labels,
    {{
        outstage.json_object(
            {
                "cost_type": "chargecategory",
                "project_id": "subaccountid",
                "service_description": "servicename",
                "region": "regionid",
                "sku_id": "skuid",
                "resource_id": "resourceid",
            }
        )
    }} as fixed_dimensions,
    billing_currency
from charges
left join label_sets on charges.labels = label_sets.labels
group by event_time, label_set, chargecategory, subaccountid, servicename, regionid, skuid, resourceid, billing_currency
