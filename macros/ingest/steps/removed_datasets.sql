{# A rule: a dataset has left the settings and still holds events. #}
{% macro removed_datasets(datasets, events, current_names) %}
    with
        removed as (
            select dataset, count(*) as event_count, {{ outstage.event_days() }}
            from {{ events }} as events
            where {{ outstage.is_removed(datasets, current_names) }}
            group by dataset
        )

    select
        {{ outstage.finding(
            "removed_dataset", "dataset", count="event_count", dataset="dataset", first_day="first_day",
            end_day="end_day"
        ) }}
    from removed
{% endmacro %}

{% macro is_removed(datasets, current_names) %}
    dataset in (select dataset from {{ datasets }} as datasets where not {{ outstage.is_in("dataset", current_names) }})
{% endmacro %}
