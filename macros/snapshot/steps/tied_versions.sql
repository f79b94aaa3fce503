{#
    A rule: the stage has differing versions of a key at its newest time, and the stored row is none of them, as far as
    `fields` tell. Where a key has one owner, so do two clients' live versions. `past_rows` may be none.
#}
{% macro tied_versions(staged_rows, settled_rows, past_rows, fields, layout, segment_name) %}
    {% set moment = dict(layout, key_fields=layout.key_fields + [{"sql": "x__timestamp"}, {"sql": "x__nanoseconds"}]) %}
    {% set expressions, names = outstage.key_of(moment, "keyed", layout.has_global_keys), [] %}
    {% for expression in expressions %} {% do names.append("x__key_" ~ loop.index) %} {% endfor %}
    {% set named, key = zip(expressions, names) | map("join", " as ") | join(", "), names | join(", ") %}
    with
        crowded as ({{ outstage.repeated_keys(staged_rows, moment) }}),

        newest as (
            {{ outstage.distinct_keys(
                outstage.nested(outstage.rows_of_keys(settled_rows, "crowded", moment)), moment
            ) }}
        ),

        versions as (
            {% for rows, is_staged in [[staged_rows, "true"], [past_rows, "false"]] if rows %}
                select
                    {{ named }},
                    x__client_id,
                    x__deleted,
                    {{ outstage.key_text(layout) }} as x__key,
                    case when x__deleted then 0 else {{ outstage.row_hash(fields) }} end as x__values,
                    case when not {{ is_staged }} then null when x__deleted then 0 else x__hash end as x__version
                from ({{ outstage.rows_of_keys(rows, "newest", moment) }}) as keyed {{ "union all" if not loop.last }}
            {% endfor %}
        ),

        compared as (
            select
                *,
                count(case when x__version is null then 1 end) over (
                    partition by {{ key }}, x__client_id, x__values
                ) as x__stored
            from versions
        ),

        claims as (
            select
                {{ key }},
                x__client_id,
                min(x__key) as x__key,
                min(x__version) <> max(x__version) as x__differ,
                sum(max(case when x__deleted then 0 else 1 end)) over (partition by {{ key }}) as x__owners,
                sum(max(x__stored)) over (partition by {{ key }}) as x__known
            from compared
            where x__version is not null
            group by {{ key }}, x__client_id
        ),

        tied as (select * from claims where (x__differ or x__owners > 1) and x__known = 0),

        totals as (
            select count(*) as x__keys, min(x__key) as x__example
            from (select min(x__key) as x__key from tied group by {{ key }}) as tied_keys
        )

    select distinct
        {{ outstage.finding(
            "tied_versions", outstage.literal(layout.name), client_id="x__client_id", count="x__keys", key="x__example",
            segment=outstage.literal(segment_name),
        ) }}
    from tied
    cross join {{ outstage.once("totals") }} as totals
{% endmacro %}
