{# All the rules about objects. A finding whose topic is problem fails its object; the others are warnings. #}
{% macro object_findings(
    object_problems, column_problems, column_doubts, history_problems, object_warnings, exposures
) %}
    with
        stage_findings as (
            select 'problem' as topic, code, subject, message
            from {{ object_problems }} as object_problems
            union all
            select 'problem', code, subject, message
            from {{ column_problems }} as column_problems
            union all
            select case when is_vouched_for then 'warning' else 'problem' end, code, subject, message
            from {{ column_doubts }} as column_doubts
        ),

        misshapen as (select distinct subject from stage_findings where topic = 'problem')

    select *
    from stage_findings
    union all
    {# A misspelt column also looks like a new key, and advice to discard the history would then do harm. #}
    select 'problem', code, history_problems.subject, message
    from {{ history_problems }} as history_problems
    left join misshapen on history_problems.subject = misshapen.subject
    where misshapen.subject is null or code = 'lost_client_id'
    union all
    select 'warning', code, subject, message
    from {{ object_warnings }} as object_warnings
    union all
    select topic, code, subject, message
    from {{ exposures }} as exposures
{% endmacro %}

{% macro object_finding_columns() %}
    {{ return({
        "topic": "text",
        "code": "text",
        "subject": "text",
        "message": "text",
    }) }}
{% endmacro %}
