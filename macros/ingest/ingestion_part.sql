{# A tally is the rows of outcome_tally, and the orphans counted by their fates. #}
{% macro tallied(tally, outcomes, measure="row_count") %}
    {{ return(tally | selectattr("outcome", "in", outcomes) | map(attribute=measure) | sum | int) }}
{% endmacro %}

{% macro tally_columns() %}
    {{ return({"outcome": "text", "stored_dataset": "text", "row_count": "integer", "other_rows": "integer"}) }}
{% endmacro %}

{# The sum of these duplicates' values, by metric type, for the first 100 types. None where a double cannot hold it. #}
{% macro tallied_amounts(tally, outcomes) %}
    {% set amounts, duplicates = {}, tally | selectattr("outcome", "in", outcomes) %}
    {% for metric_type, groups in (duplicates | groupby("metric_type", case_sensitive=true))[:100] %}
        {% set amount = groups | map(attribute="amount") | sum %}
        {% do amounts.update({metric_type: amount if amount - amount == 0 else none}) %}
    {% endfor %}
    {{ return(amounts) }}
{% endmacro %}

{# Such as "cost 75, usage 1,200.5". The runner's amounts_text, in output.py, writes the same. #}
{% macro amounts_text(amounts) %}
    {% set texts = [] %}
    {% for metric_type, amount in amounts.items() if amount is not none %}
        {% do texts.append(metric_type[:80] ~ " " ~ outstage.number_text(amount, ",.13g")) %}
    {% endfor %}
    {{ return(texts[:10] | join(", ") ~ (" and more" if texts[10:] else "")) }}
{% endmacro %}

{% macro ingestion_part(name, dataset, window, tally) %}
    {% set period, reasons = window.period, {} %}
    {% for reason in (
        outstage.skip_reasons() + outstage.duplicate_reasons()
    ) | select("in", tally | map(attribute="outcome") | list) %}
        {% do reasons.update({reason: outstage.tallied(tally, [reason])}) %}
    {% endfor %}
    {# A build, backfill or delete since the last summary is a change too. #}
    {% set has_earlier_change = window.record.has_unreported_change and not period.end %}
    {% set starts = [period.start] + (period.gaps or []) | map("first") | list %}
    {% set part = dict(
        outstage.new_part(name),
        updated=has_earlier_change or outstage.tallied(tally, ["inserted", "updated", "orphan_deleted"]) > 0,
        file_size_bytes=outstage.tallied(tally, ["inserted", "updated"], "byte_count"),
        window_start=outstage.time_text(outstage.in_order(starts)[0]),
        rows_read=window.row_count,
        rows_inserted=outstage.tallied(tally, ["inserted"]),
        rows_updated=outstage.tallied(tally, ["updated"]),
        rows_unchanged=outstage.tallied(tally, ["unchanged"]),
        rows_skipped=outstage.tallied(tally, outstage.skip_reasons()),
        rows_duplicate=outstage.tallied(tally, outstage.duplicate_reasons()),
        duplicate_amounts=outstage.tallied_amounts(tally, outstage.duplicate_reasons()),
        skip_reasons=reasons,
        events_orphaned=outstage.tallied(tally, ["orphaned", "orphan_waiting", "orphan_aged_out"]),
    ) %}
    {% do part.update(events_deleted=outstage.tallied(tally, ["orphan_deleted"])) if dataset.orphans == "delete" %}
    {{ return(part) }}
{% endmacro %}
