{#
    What a delete by label adds to delete_events.sql. `labels` is a list of [key, value]. The values are being erased,
    so no message may quote them.
#}
{% macro has_labels(object, labels) -%}
    {%- for key, value in labels %}
        {{ "and" if not loop.first }} {{ outstage.exact_text(outstage.object_value(object, key)) }}
        = {{ outstage.literal(value) }}
    {% endfor -%}
{%- endmacro %}

{# The text has the value somewhere: as it is, or escaped for JSON with or without its other scripts. #}
{% macro quotes(text, value) %}
    {% set lightly_escaped, conditions = [], [] %}
    {% for character in value %}
        {% do lightly_escaped.append(tojson(character)[1:-1] if character.isascii() else character) %}
    {% endfor %}
    {% for spelling in [value, lightly_escaped | join, tojson(value)[1:-1]] | unique(case_sensitive=true) %}
        {% do conditions.append(outstage.contains(text, outstage.literal(spelling))) %}
    {% endfor %}
    {{ return("(" ~ conditions | join(" or ") ~ ")") }}
{% endmacro %}

{# Parses the JSON texts in the `labels` of `rows` as an ingestion does, and returns those that have the label. #}
{% macro find_labelled_texts(run, rows, labels) %}
    {% set texts = outstage.store(run, "label_texts", outstage.label_texts(rows)) %}
    {% set sets = outstage.store_sets(run, "label_sets", texts, ["labels"]) %}
    {{ return(outstage.nested(outstage.labelled_texts(texts, sets, labels))) }}
{% endmacro %}

{# Finds the samples and summary rows that hold the label, leaves both in work tables, and returns the samples. #}
{% macro find_label_traces(run, name, labels, events) %}
    {% do outstage.store(
        run, "quoting_summaries", outstage.quoting_summaries(run.state.export_summary, name, labels)
    ) %}
    {% set samples = outstage.rows_where(run.state.skipped_rows, outstage.matching({"dataset": name})) %}
    {% set texts = outstage.find_labelled_texts(run, samples, labels) %}
    {{ return(outstage.store(run, "chosen_samples", outstage.chosen_samples(samples, texts, events))) }}
{% endmacro %}

{# The statements that remove what find_label_traces found. They hold no value, so an error cannot quote one. #}
{% macro remove_label_traces(run, name) %}
    {% set delete_samples %}
        delete from {{ run.state.skipped_rows }} as samples
        where
            {{ outstage.matching({"dataset": name}) }}
            and {{ outstage.sample_key("samples") }} in (select sample_key from {{ run.work_tables.chosen_samples }})
    {% endset %}
    {% set summaries = run.work_tables.quoting_summaries %}
    {% if not outstage.has_rows(summaries) %} {{ return([delete_samples]) }} {% endif %}

    {# A reply runs to the end of the message, which in `files` is the end of a JSON string. #}
    {% set status, erased = "(HTTP [0-9]{3})", "\\1: [erased]" %}
    {% set files = outstage.replace_matches(
        outstage.json_text("stored.files"), status ~ '([^"\\\\]|\\\\.)*', erased
    ) %}
    {% set erase_replies = outstage.update_listed(run.state.export_summary, summaries, ["run_id"], {
        "message": outstage.replace_matches("stored.message", status ~ "(.|\n)*", erased),
        "files": outstage.typed(outstage.parsed_json(files), "array"),
    }) %}
    {{ return([delete_samples, erase_replies]) }}
{% endmacro %}

{% macro find_returning_labels(run, name, window_rows, labels) %}
    {% set rows = outstage.nested("select raw_labels as labels from " ~ window_rows ~ " as window_rows") %}
    {% set texts = outstage.find_labelled_texts(run, rows, labels) %}
    {{ return(outstage.check([outstage.returning_label_warning(window_rows, texts, name)])) }}
{% endmacro %}
