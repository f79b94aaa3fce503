{# A rule: the view still has rows with the label that is being deleted, such as skipped ones. #}
{% macro returning_label_warning(window_rows, labelled_texts, dataset_name) %}
    select {{ outstage.finding("returning_events", outstage.literal(dataset_name), rows="count(*)") }}
    from {{ window_rows }} as window_rows
    where raw_labels in (select raw_labels from {{ labelled_texts }} as labelled_texts)
    having count(*) > 0
{% endmacro %}
