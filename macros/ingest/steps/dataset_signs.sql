{#
    One row that says which of an ingestion's other statements could find anything. `state` names the state tables.
    has_new_identity       identity_problems could
    has_unreported_change  a build, backfill or delete has changed events since the last summary
    has_upkeep             there is a diagnostic row to remove, or a dataset that has left the settings has events
#}
{% macro dataset_signs(state, dataset, account_id, current_names, period, retention_start) %}
    {% set of_dataset = outstage.matching({"dataset": dataset.name}) %}
    {% set identity = outstage.matching({"account_id": account_id, "warehouse_source": dataset.warehouse_source}) %}
    with
        signs as (
            select 'new_identity' as sign
            from {{ state.datasets }} as datasets
            where {{ of_dataset }} and not ({{ identity }})
            union all
            select 'unreported_change'
            from {{ state.datasets }} as datasets
            where {{ of_dataset }} and has_unreported_change
            union all
            select 'upkeep'
            from {{ state.datasets }} as datasets
            where
                not {{ outstage.is_in("dataset", current_names) }}
                and dataset in (select dataset from {{ state.events }} as events)
            union all
            select 'upkeep'
            from {{ state.skipped_rows }} as skipped_rows
            where recorded_at < {{ outstage.literal(retention_start) }}
            union all
            select 'upkeep'
            from {{ state.orphaned_events }} as listed
            where
                found_at < {{ outstage.literal(retention_start) }}
                or ({{ of_dataset }} and {{ outstage.in_period(period) }})
            {% if dataset.orphans == "delete" %}
                union all
                select 'upkeep'
                from {{ state.waiting_orphans }} as waiting
                where {{ of_dataset }}
            {% endif %}
        )

    select
        {% for sign in ["new_identity", "unreported_change", "upkeep"] %}
            {{ outstage.any_row("sign = '" ~ sign ~ "'") }} as has_{{ sign }}{{ "," if not loop.last }}
        {% endfor %}
    from signs
{% endmacro %}
