{#
    A rule: an object's keys have had one owner each, and some would now have several. It holds the clients that gain
    one. Where history is kept one key is enough, since its row may have moved and would stay with its former client.

    A new client may number its own keys. So a key with no owner counts only if two of those that gain it had rows, and
    where no history is kept, a client's first rows count only where they equal the owner's in `fields`.
#}
{% macro keys_gaining_owners(
    past_rows, removed_rows, added_rows, slices, fields, layout, keeps_history, segment_name
) %}
    {% set across = dict(layout, has_global_keys=true) %}
    {% set key = outstage.key_of(layout, "versions", across_clients=true) | join(", ") %}
    {% set columns = layout.key_fields | join(", ", attribute="sql") %}
    with
        gained as (
            select added.*
            from {{ added_rows }} as added
            left join
                {{ removed_rows }} as removed
                on {{ outstage.same_key(layout, "added", "removed") }}
                and not removed.x__deleted
            where not added.x__deleted and removed.x__client_id is null
        ),

        contested as (
            {{ outstage.distinct_keys(
                "(select gained.* from gained inner join {} as past on {} and {} and not past.x__deleted)".format(
                    past_rows, outstage.same_key(across, "gained", "past"), "gained.x__client_id <> past.x__client_id"
                ),
                across,
            ) }}
            union
            {{ outstage.repeated_keys("gained", across) }}
        ),

        versions as (
            {% for rows, before, after in [[past_rows, 1, 1], [removed_rows, 0, -1], [added_rows, 0, 1]] %}
                select
                    {{ columns }},
                    x__client_id,
                    {{ outstage.row_hash(fields) }} as x__values,
                    {{ before }} as x__before,
                    {{ after }} as x__after
                from ({{ outstage.rows_of_keys(rows, "contested", across) }}) as of_keys
                where not x__deleted {{ "union all" if not loop.last }}
            {% endfor %}
        ),

        owners as (
            select
                x__client_id,
                min({{ outstage.key_text(layout) }}) as x__key,
                dense_rank() over (order by {{ key }}) as x__key_number,
                sum(x__before) = 0 as x__gains,
                count(*) over (partition by {{ key }}) as x__owners,
                max(sum(x__before)) over (partition by {{ key }}) > 0 as x__has_owner,
                min(x__values)
                = max(min(case when x__before = 1 then x__values end)) over (partition by {{ key }}) as x__is_copy
            from versions
            group by x__client_id, {{ key }}
            having sum(x__after) > 0
        ),

        gains as (
            select
                owners.*,
                case
                    when x__has_owner
                    then {{ "true" if keeps_history else "slices.client_id is not null or x__is_copy" }}
                    else count(slices.client_id) over (partition by x__key_number) > 1
                end as x__counts
            from owners
            left join {{ slices }} as slices on x__client_id = slices.client_id and slices.row_count > 0
            where x__gains and x__owners > 1
        ),

        totals as (
            select count(distinct x__key_number) as x__keys, min(x__key) as x__example
            from gains
            having
                count(distinct case when x__counts then x__key_number end)
                >= {{ 1 if keeps_history else outstage.few_rows() }}
        ),

        {# This reads the whole object, and the join spares that until it matters. #}
        shared_before as (
            select 1 as one
            from {{ past_rows }} as versions
            cross join {{ outstage.once("totals") }} as totals
            group by {{ key }}
            having min(x__client_id) <> max(x__client_id)
        )

    select distinct
        {{ outstage.finding(
            "key_gains_owner", outstage.literal(layout.name), client_id="x__client_id", count="x__keys",
            key="x__example", segment=outstage.literal(segment_name if layout.load_mode == "upsert" else none),
        ) }}
    from gains
    cross join {{ outstage.once("totals") }} as totals
    where not exists (select 1 from shared_before)
{% endmacro %}
