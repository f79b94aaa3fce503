{% macro dataset_test_holds(run, dataset) %}
    {{ return(outstage.test_holds(run, dataset.name, outstage.origin_ids(dataset), "outstage run " ~ dataset.name)) }}
{% endmacro %}

{# The warnings and holds of what `compare` found. #}
{% macro judge_ingestion(run, dataset, compared) %}
    {% set period, fates, name = compared.window.period, compared.fates, dataset.name %}
    {% set tally = outstage.given_rows(
        outstage.tally_columns(), outstage.values_of(compared.tally, outstage.tally_columns())
    ) %}
    {% set amounts = outstage.amounts_text(outstage.tallied_amounts(compared.tally, ["conflicting_duplicate"])) %}
    {% set rules = [outstage.tally_findings(tally, name, amounts)] %}
    {% if compared.has_fates and dataset.orphans == "delete" %}
        {% do rules.append(outstage.mass_deletion(fates, run.state.events, compared.identified, name, period)) %}
    {% endif %}
    {% if compared.has_fates and dataset.orphans != "keep" %}
        {% set is_strict = dataset.orphans == "fail" and not period.is_sweep %}
        {% do rules.append(outstage.doubled_events(fates, name)) %}
        {% do rules.append(outstage.new_orphans(fates, name)) if is_strict %}
    {% endif %}

    {% set follows_doit = dataset.orphans == "keep" and not dataset.sweep %}
    {% set findings = outstage.waived(
        outstage.check(rules), ["events_of_other_dataset", "reused_ids"] if follows_doit else []
    ) %}
    {{ return(outstage.after_accepting(run, findings, name, outstage.ingest_command(dataset, period))) }}
{% endmacro %}

{% macro ingest_command(dataset, period) %}
    {% if period.is_sweep or not period.end %}
        {{ return("outstage run " ~ dataset.name ~ (" --full" if period.is_full else "")) }}
    {% endif %}
    {{ return("outstage backfill {} --from {} --to {}".format(
        dataset.name, outstage.time_text(period.start), outstage.time_text(period.end)
    )) }}
{% endmacro %}

{# What `ingest` returns when these findings hold it. #}
{% macro held_ingestion(name, dataset, findings) %}
    {% set holds = outstage.problems_among(findings) %}
    {% set part = outstage.new_part(name, "Dataset " ~ dataset.name ~ ": " ~ outstage.problem_list(holds)) %}
    {{ return({"part": dict(part, code=holds[0].code, held=true), "sweep": none, "changes": none}) }}
{% endmacro %}
