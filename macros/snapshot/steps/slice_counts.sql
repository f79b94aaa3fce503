{#
    Each client's rows before and after a load, and the deleted_count of those that go because `deleted_rows` say so. A
    row is known by its key, or without one by its values. Without `removed_rows`, all are.
#}
{% macro slice_counts(slices, removed_rows, added_rows, deleted_rows, layout) %}
    {% set identity = dict(layout, key_fields=layout.key_fields or [{"sql": "x__hash"}], has_global_keys=false) %}
    select client_id, sum(old_count) as old_count, sum(new_count) as new_count, sum(deleted_count) as deleted_count
    from
        (
            select
                client_id,
                row_count as old_count,
                {{ "row_count" if removed_rows else 0 }} as new_count,
                0 as deleted_count
            from {{ slices }} as slices
            {% for rows, sign in [[added_rows, 1], [removed_rows, -1]] if rows %}
                union all
                select x__client_id, 0, {{ sign }} * count(*), 0
                from {{ rows }} as changed_rows
                where not x__deleted
                group by x__client_id
                {% if deleted_rows and removed_rows %}
                    {# An old deletion of a key that has a live version again removes nothing. #}
                    union all
                    select x__client_id, 0, 0, {{ -sign }} * count(*)
                    from
                        (
                            {{ outstage.rows_of_keys(
                                rows, outstage.nested(outstage.distinct_keys(deleted_rows, identity)), identity
                            ) }}
                        ) as named
                    where not x__deleted
                    group by x__client_id
                {% endif %}
            {% endfor %}
        ) as counts
    group by client_id
{% endmacro %}
