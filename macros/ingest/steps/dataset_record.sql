{#
    One row on a dataset: whether it has ever written events, whether its `identity` is new, whether its events have
    changed since the last summary, whether another has left the settings, and its row of `sweeps`.
#}
{% macro dataset_record(datasets, sweeps, dataset_name, identity, current_names) %}
    {% set is_own = outstage.matching({"dataset": dataset_name}) %}
    select *
    from
        (
            select
                {{ outstage.any_row(is_own) }} as has_written,
                {{ outstage.any_row(is_own ~ " and not (" ~ outstage.matching(identity) ~ ")") }} as has_new_identity,
                {{ outstage.any_row(is_own ~ " and has_unreported_change") }} as has_unreported_change,
                {{ outstage.any_row("not " ~ outstage.is_in("dataset", current_names)) }} as has_removed_datasets
            from {{ datasets }} as datasets
        ) as of_datasets
    cross join
        (
            select
                min(covered_from) as covered_from,
                min(swept_at) as swept_at,
                min(owed_from) as owed_from,
                max(history_until) as history_until
            from {{ sweeps }} as sweeps
            where {{ is_own }}
        ) as of_sweeps
{% endmacro %}
