{# A rule: stage rows that have no client, or in an incremental object no time or key. #}
{% macro row_problems(rows, layout) %}
    {% set faults = outstage.row_faults(layout) %}
    with
        counts as (
            select
                {% for fault in faults %}
                    count(
                        case when {{ fault.condition }} then 1 end
                    ) as fault_{{ loop.index }}{{ "," if not loop.last }}
                {% endfor %}
            from {{ rows }} as stage_rows
        ),

        faults as (
            {% for fault in faults %}
                select
                    '{{ fault.code }}' as code,
                    {{ outstage.literal(fault.name) }} as fault,
                    fault_{{ loop.index }} as row_count
                from counts {{ "union all" if not loop.last }}
            {% endfor %}
        )

    select
        code,
        {{ outstage.literal(layout.name) }} as subject,
        {{ outstage.say(
            "it has {rows} with {fault}. Fill it in, or filter such rows out.",
            rows=outstage.counted("row_count", "row"),
        ) }} as message
    from faults
    where row_count > 0
    order by code, fault
{% endmacro %}
