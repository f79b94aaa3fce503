{#
    What a snapshot keeps of keys that have one owner: each client's deletions, and each key's newest live version
    unless its own client has deleted it since. In that case a deletion under the empty client ID keeps the version's
    time, so that a former owner's older row cannot come back.
#}
{% macro owned_versions(incoming_rows, stored_rows, layout) %}
    {% set columns = (outstage.control_columns() + layout.fields | map(attribute="sql") | list) | join(", ") %}
    with
        versions as (
            select *, true as x__is_staged
            from {{ incoming_rows }} as incoming_rows
            {% if stored_rows %}
                union all
                select *, false
                from {{ stored_rows }} as stored_rows
                where not {{ outstage.is_faulty(layout) }}
            {% endif %}
        ),

        newest_of_clients as (
            select
                *,
                max(case when not x__deleted or x__client_id = '' then x__timestamp end) over (
                    partition by {{ outstage.key_of(layout, "versions", across_clients=true) | join(", ") }}
                ) as x__owned_since
            from versions
            qualify {{ outstage.is_winning_version(layout, "versions", "versions.x__is_staged desc") }}
        ),

        claims as (
            select *, not x__deleted and x__timestamp = x__owned_since as x__is_owner
            from newest_of_clients
            where x__owned_since is not null
        ),

        best_claims as (
            select *
            from claims
            qualify
                row_number() over (
                    partition by {{ outstage.key_of(layout, "claims", across_clients=true) | join(", ") }}
                    order by
                        x__is_owner desc,
                        x__is_staged desc,
                        {% for term in outstage.greater_values_first(layout, "claims") %} {{ term }}, {% endfor %}
                        x__client_id desc
                )
                = 1
        )

    select {{ columns }}
    from best_claims
    where x__is_owner
    union all
    select {{ columns }}
    from newest_of_clients
    where x__deleted and x__client_id <> ''
    union all
    select
        {{ outstage.exact_text("''") }},
        x__owned_since,
        true
        {% for field in layout.fields %}, {{ field.sql if field in layout.key_fields else "null" }} {% endfor %}
    from best_claims
    where not x__is_owner
{% endmacro %}
