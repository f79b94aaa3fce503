{#
    The rows of several old snapshots as one, each slice from its origin. A field that the origin hid comes from another
    where the key and the time match; without a key, where all the fields that they share do.
#}
{% macro merged_history(members, origins, layout) %}
    {% set common = [] %}
    {% set names = outstage.flattened(members | map(attribute="fields")) | map(attribute="folded") | list %}
    {% for field in layout.fields if names.count(field.folded) == members | length %}
        {% do common.append(field) %}
    {% endfor %}
    {% set identity = ["x__client_id", "x__moment", "x__match", "x__copy"] %}
    with
        {% for member in members %}
            member_{{ loop.index }} as (
                select
                    *, row_number() over (partition by {{ identity[:-1] | join(", ") }} order by x__deleted) as x__copy
                from
                    (
                        select
                            *,
                            coalesce({{ outstage.epoch_microseconds("x__timestamp") }}, 0) as x__moment,
                            {{ outstage.row_hash(layout.key_fields or common) }} as x__match
                        from {{ member.table }}
                    ) as hashed
            ){{ "," if not loop.last }}
        {% endfor %}

    {% for member in members %}
            {% set own_names, donors = member.fields | map(attribute="folded") | list, [] %}
        select
            own.x__client_id,
            own.x__timestamp,
            own.x__deleted
            {% for field in layout.fields %}
                {% set values = [] %}
                {% for other in members %}
                    {% if field.folded not in own_names and field.folded in other.fields | map(attribute="folded") %}
                        {% do donors.append(loop.index) %}
                        {% do values.append("member_" ~ loop.index ~ "." ~ field.sql) %}
                    {% endif %}
                {% endfor %},
                {{ "coalesce(" ~ values | join(", ") ~ ", null)" if values else "own." ~ field.sql }} as {{ field.sql }}
            {% endfor %}
        from member_{{ loop.index }} as own
        {% for donor in donors | unique %}
            left join member_{{ donor }} on {{ outstage.agreeing("own", "member_" ~ donor, identity) }}
        {% endfor %}
        {% if members | length > 1 %}
            where
                own.x__client_id
                in (select client_id from {{ origins }} as origins where {{ outstage.of_snapshot(member) }})
            {% endif %} {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}
