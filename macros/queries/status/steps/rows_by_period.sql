{# A dataset's rows by period and outcome. A run that failed before it counted has no counts. #}
{% macro rows_by_period(ingestions, origin, seconds) %}
    select
        {{ outstage.period_number(origin, seconds) }} as period_number
        {% for outcome in outstage.counted_outcomes() %}
            , cast(sum(rows_{{ outcome }}) as bigint) as {{ outcome }}
        {% endfor %}
    from {{ ingestions }} as ingestions
    where rows_inserted is not null
    group by 1
    order by 1
{% endmacro %}
