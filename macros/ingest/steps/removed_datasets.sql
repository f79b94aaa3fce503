{# A rule: a dataset has left the settings and still holds events. #}
{% macro removed_datasets(datasets, events, current_names) %}
    select
        'removed_dataset' as code,
        dataset as subject,
        {{ outstage.say(
            "The dataset {dataset} has left the settings but holds {events}, which count twice after a rename."
            ~ " To remove them: {command}",
            command=outstage.delete_all_command(),
            events=outstage.counted("count(*)", "event"),
        ) }} as message
    from {{ events }} as events
    where
        dataset
        in (select dataset from {{ datasets }} as datasets where not {{ outstage.is_in("dataset", current_names) }})
    group by dataset
{% endmacro %}
