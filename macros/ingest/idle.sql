{#
    Whether the upsert would write nothing and warn of nothing: each row is valid and equals one event of the period,
    which has no others. It takes one statement and no work table. When in doubt it says no, and the upsert decides.
#}
{% macro is_idle(run, dataset, window) %}
    {% set count = window.row_count %}
    {% if window.has_upkeep or window.event_count != count or count > dataset.max_rows or window.is_wide %}
        {{ return(false) }}
    {% endif %}
    {% if not count %} {{ return(true) }} {% endif %}

    {% set checked = outstage.nested(outstage.checked_rows(window.rows)) %}
    {% set id_prefix = outstage.dataset_id_prefix(run, dataset) %}
    {% set identified = outstage.nested(outstage.identified_rows(checked, "window_texts", "window_sets", id_prefix)) %}
    {% set candidates = outstage.candidate_events(run, window) %}
    {% set comparison %}
        with
            window_texts as ({{ outstage.dimension_texts(window.rows) }}),

            window_sets as ({{ outstage.dimension_sets("window_texts", window.dimensions) }})

        select
            *,
            {# An orphan whose row is back under its own ID may be listed at another time. #}
            {% if window.has_own_ids %}
                (
                    select count(*)
                    from {{ run.state.orphaned_events }} as listed
                    where event_id in (select own_id from {{ window.rows }} as window_rows)
                )
            {% else %} 0
            {% endif %} as listed_count
        from ({{ outstage.settled_rows(identified, "window_sets", candidates, dataset.name, window.period) }}) as counts
    {% endset %}
    {% set found = outstage.query(comparison)[0] %}
    {{ return(found.match_count == count and found.settled_count == count and not found.listed_count) }}
{% endmacro %}
