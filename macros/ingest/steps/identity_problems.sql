{# A rule: a setting that is part of generated IDs has changed, while events with such IDs are stored. #}
{% macro identity_problems(datasets, events, dataset, account_id) %}
    with
        stored as (select * from {{ datasets }} as datasets where dataset = {{ outstage.literal(dataset.name) }}),

        settings as (
            select
                dataset,
                'outstage_account_id' as setting,
                account_id as old_value,
                {{ outstage.literal(account_id) }} as new_value
            from stored
            union all
            select dataset, 'warehouse_source', warehouse_source, {{ outstage.literal(dataset.warehouse_source) }}
            from stored
        ),

        with_generated_ids as (
            select {{ outstage.event_days() }}
            from {{ events }} as events
            where dataset in (select dataset from settings where old_value <> new_value)
            group by dataset
            having {{ outstage.any_row("has_generated_id") }}
        )

    select
        {{ outstage.finding(
            "identity_changed", "setting", old="old_value", new="new_value", dataset="dataset", first_day="first_day",
            end_day="end_day",
        ) }}
    from settings
    cross join with_generated_ids
    where old_value <> new_value
{% endmacro %}
