{#
    What `delete --orphaned` takes, as its `events`, after asking the view. Those are the listed orphans whose rows it
    still lacks; the others have `returned`. With a period, they are what `reconcile` reports there, listed or not.
#}
{% macro find_true_orphans(run, name, period, labels) %}
    {% set listed = outstage.rows_where(run.state.orphaned_events, outstage.matching({"dataset": name})) %}
    {% set dataset = run.settings.datasets.get(name) %}
    {% if period and not dataset %}
        {% do outstage.fail(
            "The dataset " ~ name ~ " has no view in the settings. Leave out --orphaned, or the period."
        ) %}
    {% elif period %}
        {% set asked = {"start": period.start, "end": period.end, "is_inquiry": true, "is_sweep": true} %}
        {% set fates = outstage.compare(run, dataset, asked).fates %}
        {{ return({"events": outstage.deletable_orphans(run, fates, labels), "warnings": []}) }}
    {% endif %}

    {% set listed_count = outstage.count_rows(listed) %}
    {% if not (listed_count and dataset) %} {{ return({"events": listed, "warnings": []}) }} {% endif %}
    {% set asked = {"start": run.now, "end": run.now, "extra_times": listed, "is_inquiry": true} %}
    {% set fates = outstage.compare(run, dataset, asked).fates %}
    {% set events = outstage.rows_where(
        fates, "is_listed and not is_skipped and " ~ outstage.matching({"dataset": name})
    ) %}
    {% set spared = listed_count - outstage.count_rows(events) %}
    {% if not spared %} {{ return({"events": events, "warnings": []}) }} {% endif %}
    {% set returned = "select event_id from {} as listed except select event_id from {} as fates".format(
        listed, fates
    ) %}
    {{ return({
        "events": events,
        "returned": outstage.store(run, "returned_orphans", returned),
        "warnings": [outstage.found("orphans_spared", name, count=spared)],
    }) }}
{% endmacro %}

{# Those of `fates` that have these labels, and of which nothing says that they should stay. #}
{% macro deletable_orphans(run, fates, labels) %}
    {% set conditions = [
        "not is_skipped", "outcome <> 'orphan_aged_out'", "coalesce(displacement, '') <> 'doubtful'"
    ] %}
    {% do conditions.append(outstage.has_labelled_event(run, labels)) if labels %}
    {{ return(outstage.rows_where(fates, conditions | join(" and "))) }}
{% endmacro %}

{% macro has_labelled_event(run, labels) %}
    event_id
    in (select event_id from {{ run.state.events }} as events where {{ outstage.has_labels("labels", labels) }})
{% endmacro %}
