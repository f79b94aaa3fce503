{#
    A rule: a column may be a mistyped control column, and a mistyped x__client_id would send every row to everyone.
    Listing an object without that column under `shared` vouches for it.
#}
{% macro column_doubts(stage_fields, layouts) %}
    with
        fields as (
            select *, {{ outstage.replace_matches("lower(field_name)", "[^a-z0-9]", "") }} as letters
            from {{ stage_fields }} as stage_fields
        ),

        controls as (
            select control, replace(control, '_', '') as letters
            from {{ outstage.given_values("control", outstage.control_columns()) }} as given
        ),

        {#
            x_cleint_id has five of the eight letter pairs of x__client_id, and three of its own: 2 * 5 / (8 + 8) is
            0.63.
        #}
        letter_pairs as (
            select distinct object_name, column_name, substr(letters, place, 2) as pair
            from fields
            inner join
                {{ outstage.given_rows({"place": "integer"}, range(1, 33) | batch(1) | list) }} as places
                on place < length(letters)
            where left(letters, 1) = 'x' and letters not in (select letters from controls)
        ),

        lookalikes as (
            select object_name, column_name, control
            from fields
            inner join controls on fields.letters = controls.letters
            union all
            select object_name, column_name, 'x__client_id'
            from letter_pairs
            group by object_name, column_name
            having 2 * count(case when contains('xclientid', pair) then 1 end) >= 0.6 * (count(*) + 8)
        ),

        doubts as (
            select
                'unknown_control' as code,
                object_name,
                {{ outstage.say("the column {column_name} is unknown.") }} || case
                    when {{ outstage.is_near("lower(column_name)", "control") }}
                    then {{ outstage.say(" Did you mean {control}?") }}
                    else ' Rename it: only x__client_id, x__timestamp and x__deleted may start with x__.'
                end as message
            from fields
            cross join controls
            where field_name is null and lower(column_name) not in (select control from controls)
            qualify
                row_number() over (
                    partition by object_name, column_name
                    order by {{ outstage.edit_distance("lower(column_name)", "control") }}, control
                )
                = 1

            union all

            select
                'control_lookalike',
                lookalikes.object_name,
                {{ outstage.say("the column {lookalikes.column_name} looks like {control} but is not. Rename it.") }}
            from lookalikes
            left join
                fields as genuine
                on lookalikes.object_name = genuine.object_name
                and lookalikes.control = lower(genuine.column_name)
            where genuine.object_name is null
        )

    select
        code, doubts.object_name as subject, message, layouts.is_shared and not layouts.has_client_id as is_vouched_for
    from doubts
    inner join {{ layouts }} as layouts on doubts.object_name = layouts.object_name
{% endmacro %}
