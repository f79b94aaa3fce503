{#
    A rule: an object has no x__client_id, so it goes to every workspace, and `shared` does not say that it should.
    Each finding has a topic, problem or warning. An object that has lost the column is history_problems' concern.
#}
{% macro unsplit_objects(snapshot_plan, stage_fields, workspaces, segment) %}
    {% set client_column = segment.client_column or "x__client_id" %}
    with
        {# GoodData's single-workspace mode has no clients to tell apart. #}
        audience as (
            select count(*) = 1 and count(client_id) = 0 as is_single_workspace from {{ workspaces }} as workspaces
        ),

        {# A client_column that no object has is mistyped, and would send every row to everyone. #}
        stage as (
            select
                {{ outstage.literal(client_column != "x__client_id") }}
                and not {{ outstage.any_row("has_client_id") }} as lacks_client_column
            from {{ snapshot_plan }} as planned
        ),

        objects as (
            select
                *,
                ({{ outstage.literal(segment.strict) }} or lacks_client_column) and not is_single_workspace as is_strict
            from {{ snapshot_plan }} as snapshot_plan
            cross join audience
            cross join stage
            where not (has_client_id or had_client_id or is_shared)
        ),

        {# The last part of a name counts, so a label such as l__account__tenant_id does too. #}
        client_columns as (
            select object_name, min(column_name) as column_name
            from {{ stage_fields }} as stage_fields
            where
                {{ outstage.matches("lower(field_name)", "(.*__)?(wdf__.*|[^a-z0-9]*(client|tenant)[^a-z0-9]*id)") }}
                or lower(field_name) = {{ outstage.literal(client_column) }}
            group by object_name
        )

    select
        case when is_strict then 'problem' else 'warning' end as topic,
        'not_listed_as_shared' as code,
        object_name as subject,
        'it is not split by client' || {{ outstage.unsplit_advice(segment.name, client_column) }} as message
    from objects
    where
        is_strict
        or (is_unvouched and not is_single_workspace and object_name not in (select object_name from client_columns))
    union all
    select
        'problem',
        'holds_clients_rows',
        objects.object_name,
        {{ outstage.say("its column {column_name} looks like a client column") }}
        || {{ outstage.unsplit_advice(segment.name, client_column) }}
    from objects
    inner join client_columns on objects.object_name = client_columns.object_name
    where is_unvouched and not is_strict
{% endmacro %}

{% macro unsplit_advice(segment_name, client_column) %}
    {{ return(outstage.literal(
        ", and without " ~ client_column ~ " every workspace gets every row. Add that column, or if the object is"
        ~ " meant for everyone list it under outstage_segments." ~ segment_name ~ ".shared."
    )) }}
{% endmacro %}
