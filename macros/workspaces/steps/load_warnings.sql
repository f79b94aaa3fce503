{#
    A rule: the warnings about each object after its load. Those about a load that failed would be untrue, and are left
    out.
#}
{% macro load_warnings(findings, unregistered_clients, objects, failures, segment_name) %}
    {% set segment = outstage.literal(segment_name) %}
    with
        failed_objects as (
            select objects.object_name
            from {{ objects }} as objects
            inner join {{ failures }} as failures on objects.table_name = failures.table_name
            where objects.segment = {{ segment }} and failures.schema_name is null
        )

    select code, subject, {{ outstage.say("{subject}: {findings.message}") }} as message
    from {{ findings }} as findings
    where topic = 'warning' and subject not in (select object_name from failed_objects)

    union all

    select
        'unregistered_clients',
        object_name,
        {{ outstage.say(
            "{object_name}: no workspace for {rows} of {clients}, such as {example}."
            ~ " See outstage_unregistered_clients.",
            rows=outstage.counted("sum(row_count)", "row"),
            clients=outstage.counted("count(*)", "unregistered client"),
            example=outstage.shortened("min(client_id)"),
        ) }}
    from {{ unregistered_clients }} as unregistered
    where segment = {{ segment }}
    group by object_name
{% endmacro %}
