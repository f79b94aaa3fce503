{# Each export's runs, counted in periods of `seconds` from `origin`. #}
{% macro runs_by_period(summaries, origin, seconds) %}
    select
        export_id,
        {{ outstage.period_number(origin, seconds) }} as period_number,
        count(case when status = 'Success' then 1 end) as succeeded,
        count(case when status = 'Fail' then 1 end) as failed
    from {{ summaries }} as summaries
    group by 1, 2
    order by 1, 2
{% endmacro %}

{#
    The period, from 0, that start_at lies in. It divides exactly: Snowflake rounds a quotient, which could give the
    next one.
#}
{% macro period_number(origin, seconds) -%}
    {%- set elapsed = (
        "(" ~ outstage.epoch_microseconds("start_at") ~ " - " ~ outstage.epoch_microseconds(outstage.literal(origin))
        ~ ")"
    ) -%}
    cast(({{ elapsed }} - mod({{ elapsed }}, {{ seconds * 1000000 }})) / {{ seconds * 1000000 }} as bigint)
{%- endmacro %}
