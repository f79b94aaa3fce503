{% macro midnight(moment) %} {{ return(moment.replace(hour=0, minute=0, second=0, microsecond=0)) }} {% endmacro %}

{% macro lookback_start(run, dataset) %}
    {{ return(outstage.midnight(run.now) - modules.datetime.timedelta(days=dataset.lookback_days)) }}
{% endmacro %}

{# The dataset's row of outstage_sweeps, from its `record`. Without one, its windows and events tell what is covered. #}
{% macro coverage_of(run, dataset, record) %}
    {% set coverage = {} %}
    {% for name in outstage.state_columns("sweeps") if name != "dataset" %}
        {% do coverage.update({name: record[name]}) %}
    {% endfor %}
    {% if record.covered_from %} {{ return(coverage) }} {% endif %}
    {% set of_dataset = outstage.matching({"dataset": dataset.name}) %}
    {% set select %}
        select {{ outstage.in_calendar("min(moment)") }} as first_time
        from (
            select min(event_time) as moment from {{ run.state.events }} as events where {{ of_dataset }}
            union all
            select min(window_start) from {{ run.state.windows }} as ingestions where {{ of_dataset }}
        ) as moments
    {% endset %}
    {% set first = outstage.fetch(select).rows[0][0] %}
    {{ return(dict(coverage, covered_from=first and outstage.midnight(first))) }}
{% endmacro %}

{#
    The first of last month or the lookback's start, within what is covered. After an outage longer than the lookback,
    it is last month as of the last sweep, since that month may have closed meanwhile. A sweep that did not
    succeed keeps its start until one does.
#}
{% macro sweep_start(run, dataset, coverage) %}
    {% set day, lookback = modules.datetime.timedelta(days=1), outstage.lookback_start(run, dataset) %}
    {% set had_outage = (
        dataset.sweep and coverage.swept_at and coverage.swept_at < lookback and coverage.swept_at < run.now - day - day
    ) %}
    {% set month = outstage.midnight(coverage.swept_at if had_outage else run.now).replace(day=1) %}
    {% set starts = [lookback, (month - day).replace(day=1), coverage.owed_from if dataset.sweep] %}
    {{ return(outstage.in_order([outstage.in_order(starts)[0], coverage.covered_from or lookback]) | last) }}
{% endmacro %}

{# The same, for a command that only asks how far back runs read. #}
{% macro find_sweep_start(run, dataset) %}
    {% set record = outstage.query(outstage.record_of(run, dataset))[0] %}
    {{ return(outstage.sweep_start(run, dataset, outstage.coverage_of(run, dataset, record))) }}
{% endmacro %}

{% macro is_swept_today(run, coverage) %}
    {{ return(coverage.swept_at and coverage.swept_at.date() == run.now.date()) }}
{% endmacro %}

{# The period to sweep after this window, or none. The runner gives a window its `open_gaps` and `must_sweep`. #}
{% macro due_sweep(run, dataset, window, coverage) %}
    {% set gaps = window.open_gaps or [] %}
    {% set start = outstage.in_order([outstage.sweep_start(run, dataset, coverage), window.start])[0] %}
    {% set is_due = window.must_sweep or coverage.owed_from or not outstage.is_swept_today(run, coverage) %}
    {% if not (dataset.sweep and (gaps or (is_due and start < window.start))) %} {{ return(none) }} {% endif %}
    {{ return({"start": start, "end": window.start, "gaps": gaps, "is_sweep": true, "is_full": window.is_full}) }}
{% endmacro %}

{# The coverage once this read has been written. A window with nothing before it to `sweep` counts as swept. #}
{% macro next_coverage(run, dataset, compared, coverage, sweep) %}
    {% set period, next = compared.window.period, dict(coverage) %}
    {% set covered_from = coverage.covered_from or period.start %}
    {% if not period.end or period.end >= covered_from %}
        {% do next.update(covered_from=outstage.in_order([covered_from, period.start])[0]) %}
    {% endif %}
    {% if period.is_sweep %}
        {% set aged = compared.tally | selectattr("outcome", "eq", "orphan_aged_out") | map(attribute="latest") %}
        {% do next.update(swept_at=run.now, owed_from=none, history_until=aged | first or none) %}
    {% elif sweep %} {% do next.update(owed_from=sweep.start) %}
    {% elif dataset.sweep and not period.end %}
        {% do next.update(owed_from=none) %}
        {% do next.update(swept_at=run.now) if not outstage.is_swept_today(run, coverage) %}
    {% endif %}
    {{ return(next) }}
{% endmacro %}

{% macro write_coverage(run, dataset, record, coverage) %}
    {% if dict(record, **coverage) | string == record | string %} {{ return([]) }} {% endif %}
    {{ return([
        outstage.delete_where(run.state.sweeps, outstage.matching({"dataset": dataset.name})),
        outstage.insert_values(run.state.sweeps, [dict(coverage, dataset=dataset.name)]),
    ]) }}
{% endmacro %}

{# What a first run leaves out. #}
{% macro find_older_rows(run, dataset, window) %}
    {% set older = outstage.find_view_start(run, window) %}
    {% if not older.row_count %} {{ return([]) }} {% endif %}
    {{ return([outstage.found(
        "older_rows",
        dataset.name,
        count=older.row_count,
        first_day=older.first_time.date().isoformat(),
        end_day=window.period.start.date().isoformat(),
    )]) }}
{% endmacro %}
