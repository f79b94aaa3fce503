{#
    The rows that a snapshot should hold, given the stage's. `history` is none where the stage is the truth. Otherwise
    it has the stored `rows` in the new shape, the `fields` and `load_mode` that they were stored with, and the
    `blanks`, the names of those that were once hidden.
#}
{% macro settled_rows(staged_rows, history, layout, now) %}
    {% set columns = outstage.row_columns(layout) %}
    {% if layout.load_mode == "full" %} select {{ columns }} from {{ staged_rows }} as staged where not x__deleted

    {% elif layout.load_mode == "append" %}
        select {{ columns }}
        from {{ staged_rows }} as staged
        {% if history %}
            union all
            select {{ columns }}
            from ({{ outstage.former_rows(history, staged_rows, layout) }}) as history
        {% endif %}

    {% else %}
        with
            versions as (
                select {{ columns }}, true as x__is_staged
                from {{ staged_rows }} as staged
                {% if history %}
                    union all
                    select {{ columns }}, false
                    from {{ history.rows }} as stored
                    where not {{ outstage.is_faulty(layout) }} and not {{ outstage.is_from_the_future("stored", now) }}
                    union all
                    {# A version from the future is a mistake, once the stage has put another in its place. #}
                    select stored.*, false
                    from
                        (
                            select {{ columns }}
                            from {{ history.rows }} as stored
                            where {{ outstage.is_from_the_future("stored", now) }}
                        ) as stored
                    left join {{ staged_rows }} as staged on {{ outstage.same_key(layout, "stored", "staged") }}
                    where staged.x__client_id is null
                {% endif %}
            )

        select {{ columns }}
        from
            (
                {{ (
                    outstage.owned_versions if layout.has_global_keys else outstage.winning_versions
                )("versions", layout) }}
            ) as winners
    {% endif %}
{% endmacro %}

{#
    The stored rows without a key that the stage no longer has. A row is known by the fields that both shapes have, and
    one that was stored while some were hidden by the others.
#}
{% macro former_rows(history, staged_rows, layout) %}
    {% set lasting = layout.fields | selectattr(
        "folded", "in", history.fields | map(attribute="folded") | list
    ) | list %}
    {% set blanks = lasting | selectattr("folded", "in", history.blanks or []) | list %}
    {% set by_time = history.load_mode != "full" %}
    {% set former = outstage.surplus_rows(history.rows, staged_rows, lasting, by_time) %}
    {% if not blanks %} {{ return(former) }} {% endif %}

    {% set columns = outstage.row_columns(layout) %}
    {% set is_blank = "(" ~ blanks | join(" is null or ", attribute="sql") ~ " is null)" %}
    with
        former as (select {{ columns }} from ({{ former }}) as surplus),

        arriving as (
            select {{ columns }}
            from ({{ outstage.surplus_rows(staged_rows, history.rows, lasting, by_time) }}) as surplus
        )

    select {{ columns }}
    from former
    where not {{ is_blank }}
    union all
    select {{ columns }}
    from
        (
            {{ outstage.surplus_rows(
                outstage.rows_where("former", is_blank), "arriving", lasting | reject("in", blanks) | list, by_time
            ) }}
        ) as unmatched
{% endmacro %}
