{#
    A rule: x__client_id is a number, and a client's ID has leading zeros. If its rows were read as numbers, as a seed's
    are, they now belong to the client without the zeros.
#}
{% macro padded_clients(stage_fields, clients, is_strict) %}
    select
        {{ "'problem'" if is_strict else "'warning'" }} as topic,
        'padded_client_id' as code,
        object_name as subject,
        {{ outstage.say(
            "its x__client_id is a number, so the client {client} can get no rows, and its rows may go to another."
            ~ " Make the column text: for a seed, with column_types.",
            client="min(client_id)",
        ) }} as message
    from {{ stage_fields }} as stage_fields
    inner join {{ clients }} as clients on {{ outstage.matches("client_id", "0[0-9]+") }}
    where lower(column_name) = 'x__client_id' and kind = 'integer'
    group by object_name
{% endmacro %}
