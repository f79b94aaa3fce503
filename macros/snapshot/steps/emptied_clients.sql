{#
    A rule: a registered client with more than a few rows would have none, and not because x__deleted removes them. If
    other clients would get most of those rows, as `fields` tell them, they are held with it. `removed_rows` may be
    none.
#}
{% macro emptied_clients(slice_counts, removed_rows, added_rows, workspaces, fields, layout, segment_name) %}
    with
        emptied as (
            select client_id, old_count
            from {{ slice_counts }} as counts
            where
                new_count = 0
                and old_count - deleted_count >= {{ outstage.few_rows() }}
                and client_id in (select client_id from {{ workspaces }} as workspaces)
        ),

        totals as (select count(*) as clients, sum(old_count) as row_count, min(client_id) as example from emptied),

        {% if removed_rows and fields %}
            arriving as (
                select distinct x__client_id as heir, {{ outstage.row_hash(fields) }} as x__values
                from {{ added_rows }} as added_rows
                where exists (select 1 from emptied)
            ),

            passing as (
                select client_id, x__values, count(*) over (partition by client_id) * 3 > old_count * 2 as is_most
                from
                    (
                        select x__client_id, {{ outstage.row_hash(fields) }} as x__values
                        from {{ removed_rows }} as gone
                    ) as leaving
                inner join emptied on x__client_id = client_id
                where x__values in (select x__values from arriving)
            ),
        {% endif %}

        held as (
            select client_id as held_id
            from emptied
            {% if removed_rows and fields %}
                union
                select heir
                from arriving
                where x__values in (select x__values from passing where is_most)
            {% endif %}
        )

    select
        {{ outstage.finding(
            "client_emptied", outstage.literal(layout.name), client_id="held_id", clients="clients", rows="row_count",
            id="example", segment=outstage.literal(segment_name),
        ) }}
    from held
    cross join {{ outstage.once("totals") }} as totals
{% endmacro %}
