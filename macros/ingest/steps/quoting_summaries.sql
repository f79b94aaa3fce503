{# The dataset's summary rows that failed with a reply from DataHub, where that reply quotes a label's value. #}
{% macro quoting_summaries(summaries, dataset_name, labels) %}
    with
        replies as (
            select run_id, substr(message, position('HTTP ' in message) + length('HTTP 400: ')) as reply
            from {{ summaries }} as summaries
            where {{ outstage.is_in("export_id", [dataset_name, dataset_name ~ ":resend"]) }} and message like '%HTTP %'
        )

    select run_id
    from replies
    where {% for key, value in labels %} {{ "or" if not loop.first }} {{ outstage.quotes("reply", value) }} {% endfor %}
{% endmacro %}
