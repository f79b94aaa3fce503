{#
    Reads a period of a dataset's view and upserts its events. Returns the summary's `part`, and `outcomes`, a
    relation of what happened to the last chunk's rows and to the orphans.

    A period with an end is a backfill: any number of rows, committed max_rows at a time. `committed` then gets the
    counts so far, in case a later chunk fails.
#}
{% macro ingest(run, dataset, period, committed) %}
    {% set holds = outstage.dataset_test_holds(run, dataset) %}
    {% do outstage.stop_if_held(run, dataset, holds) %}
    {% set view = outstage.read_view(outstage.origin_relation(dataset)) %}
    {% if not outstage.has_sound_columns(run, dataset, view) %}
        {% do outstage.vet_dataset(run, dataset, view) %}
    {% endif %}

    {% do outstage.show_progress(run, "reading the view", 0, none) %}
    {% set window = outstage.read_window(run, dataset, view, outstage.with_waiting_times(run, dataset, period)) %}
    {% if window.has_new_identity %} {% do outstage.vet_dataset(run, dataset, view) %} {% endif %}

    {% do window.update(is_cleared=outstage.is_accepted(run, dataset.name)) %}
    {# Orphans show only after the last chunk, so a rehearsal finds any that hold the run before it writes. #}
    {% if dataset.orphans != "keep" and window.row_count > dataset.max_rows and not window.is_cleared %}
        {% do outstage.upsert_chunks(dict(run, dry_run=true), dataset, window, {}) %}
        {% do window.update(is_cleared=true) %}
    {% endif %}
    {% set upserted = outstage.upsert_chunks(run, dataset, window, committed) %}
    {% set warnings = holds + outstage.find_ingestion_warnings(run, dataset, upserted.tally) %}
    {% set part = outstage.ingestion_part(dataset, window, upserted.tally, warnings) %}
    {{ return({"part": part, "outcomes": upserted.outcomes}) }}
{% endmacro %}

{% macro upsert_chunks(run, dataset, window, committed) %}
    {% set so_far = namespace(tally=[], kept_rows=outstage.no_rows(outstage.kept_row_columns())) %}

    {% for skip in range(0, window.row_count or 1, dataset.max_rows) %}
        {% do outstage.show_progress(run, "upserting rows", skip, window.row_count) %}
        {% set in_chunk = "row_position between " ~ (skip + 1) ~ " and " ~ (skip + dataset.max_rows) %}
        {% set chunk = outstage.identify(
            run, dataset, window, outstage.rows_where(window.rows, in_chunk) if loop.length > 1 else window.rows
        ) %}
        {% set upserted = outstage.upsert(run, dataset, window, chunk, so_far, is_last=loop.last) %}
        {% do so_far.tally.extend(upserted.tally) %}
        {% set so_far.outcomes = upserted.outcomes %}
        {% if not loop.last %}
            {% do committed.update(outstage.ingestion_counts(window.period, skip + dataset.max_rows, so_far.tally)) %}
            {% if loop.first %}
                {% set so_far.kept_rows = outstage.store(
                    run, "kept_rows", outstage.empty_select(outstage.kept_row_columns())
                ) %}
            {% endif %}
            {% set kept = outstage.kept_rows(chunk.identified, chunk.sets, upserted.duplicates) %}
            {% do outstage.send(outstage.insert_select(so_far.kept_rows, outstage.kept_row_columns(), kept)) %}
        {% endif %}
    {% endfor %}
    {{ return({"tally": so_far.tally, "outcomes": so_far.outcomes}) }}
{% endmacro %}

{# Checks the dimensions of `rows`, which are all or some of the window's, and gives each valid row its event ID. #}
{% macro identify(run, dataset, window, rows) %}
    {% set checked = outstage.nested(outstage.checked_rows(rows)) %}
    {% set valid = outstage.rows_where(checked, "skip_reason is null") %}
    {% set texts = outstage.store(run, "dimension_texts", outstage.dimension_texts(valid)) %}
    {% set sets = outstage.store_sets(run, "dimension_sets", texts, window.dimensions, window.is_wide) %}
    {% do outstage.fail_on(
        outstage.check([outstage.dimension_problems(sets)]), "Dataset " ~ dataset.name
    ) %}

    {% set id_prefix = outstage.dataset_id_prefix(run, dataset) %}
    {% set identified = outstage.store(
        run, "identified_rows", outstage.identified_rows(checked, texts, sets, id_prefix)
    ) %}
    {% do outstage.drop_work_tables(run, ["dimension_texts"]) %}
    {{ return({"rows": rows, "checked": checked, "sets": sets, "identified": identified}) }}
{% endmacro %}

{% macro dataset_id_prefix(run, dataset) %}
    {{ return(outstage.id_prefix([run.settings.account_id, dataset.name, dataset.warehouse_source])) }}
{% endmacro %}

{% macro lookback_start(run, dataset) %}
    {% set today = run.now.replace(hour=0, minute=0, second=0, microsecond=0) %}
    {{ return(today - modules.datetime.timedelta(days=dataset.lookback_days)) }}
{% endmacro %}
