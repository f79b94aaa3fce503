{#
    A rule: an object's rows would reach other clients than their own. `unsplit_objects` have no client column, and
    `shared` does not say that they should go to everyone.
#}
{% macro client_problems(stage_columns, unsplit_objects, clients, segment, is_strict) %}
    {% set facts = {
        "segment": outstage.literal(segment.name), "client_column": outstage.literal(segment.client_column)
    } %}
    {% set is_own = outstage.matching({"segment": segment.name}) %}
    with
        all_columns as (select * from {{ stage_columns }} as stage_columns),

        clients as (select segment, client_id from {{ clients }} as given_clients),

        {# GoodData's single-workspace mode has no clients to tell apart. #}
        audience as (
            select
                count(*) > 1 as has_several,
                count(case when {{ is_own }} then 1 end) = 1
                and count(case when {{ is_own }} then client_id end) = 0 as is_single_workspace
            from clients
        ),

        {# The last part of a name counts, so a label such as l__account__tenant_id does too. #}
        client_columns as (
            select object_name, min(name) as name
            from all_columns
            where
                {{ outstage.matches("folded_field", "(.*__)?(wdf__.*|[^a-z0-9]*(client|tenant)[^a-z0-9]*id)") }}
                or folded_field = {{ facts.client_column }}
            group by object_name
        ),

        unsplit as (
            select
                objects.object_name,
                name,
                audience.*,
                {{ outstage.literal(is_strict) }} and not is_single_workspace as is_strict
            from {{ unsplit_objects }} as objects
            cross join audience
            left join client_columns on objects.object_name = client_columns.object_name
        )

    select {{ outstage.finding("not_listed_as_shared", "object_name", **facts) }}
    from unsplit
    where is_strict or (has_several and not is_single_workspace and name is null)

    union all

    select {{ outstage.finding("holds_clients_rows", "object_name", column="name", **facts) }}
    from unsplit
    where has_several and not is_strict and name is not null

    union all

    {# If its rows were read as numbers, as a seed's are, they now belong to the client without the zeros. #}
    select {{ outstage.finding("padded_client_id", "object_name", id="min(client_id)") }}
    from all_columns
    inner join clients on {{ outstage.matches("client_id", "0[0-9]+") }}
    where control = 'x__client_id' and kind = 'integer'
    group by object_name
{% endmacro %}
