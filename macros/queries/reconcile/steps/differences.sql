{# Each row or event by which DataHub differs from the view, with its reason. docs/commands.md explains those. #}
{% macro differences(outcomes, changed_rows, fates, events, undelivered, dataset_name) %}
    {% set name = outstage.exact_text(outstage.literal(dataset_name)) %}
    select
        'missing' as reason,
        {{ name }} as dataset,
        event_id,
        event_time,
        metric_type,
        metric_value as row_value,
        {{ outstage.typed("null", "double") }} as event_value
    from {{ outcomes }} as outcomes
    where outcome = 'inserted'

    union all

    select 'changed', {{ name }}, event_id, event_time, metric_type, metric_value, stored_value
    from {{ changed_rows }} as changed_rows

    union all

    select distinct
        case
            when fates.dataset <> {{ name }}
            then 'renamed'
            when is_skipped
            then 'row_skipped'
            when outcome = 'orphan_aged_out'
            then 'aged_out'
            else 'orphaned'
        end,
        fates.dataset,
        fates.event_id,
        fates.event_time,
        metric_type,
        {{ outstage.typed("null", "double") }},
        metric_value
    from {{ fates }} as fates
    inner join {{ events }} as events on fates.event_id = events.event_id

    union all

    select reason, dataset, event_id, event_time, metric_type, null, event_value
    from {{ undelivered }} as undelivered
{% endmacro %}

{% macro difference_columns() %}
    {{ return({
        "reason": "text",
        "dataset": "text",
        "event_id": "text",
        "event_time": "timestamp",
        "metric_type": "text",
        "event_value": "double",
    }) }}
{% endmacro %}
