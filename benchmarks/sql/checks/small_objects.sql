-- How many staged rows their workspace lacks, and how many rows the workspaces hold.
with
    expected as (
        {% for object in range(objects) %}
            select x__client_id, {{ object }}, cp__id, a__name, f__amount
            from stage.out_t{{ object }} {{ "union all" if not loop.last }}
        {% endfor %}
    ),

    published as (
        {% for workspace in workspaces %}
            {% for object in range(objects) %}
                select '{{ workspace }}', {{ object }}, *
                from main_{{ workspace }}.t{{ object }} {{ "union all" if not loop.last }}
                {% endfor %} {{ "union all" if not loop.last }}
        {% endfor %}
    )

select
    (
        select count(*)
        from
            (
                from expected
                except all
                from published
            )
    ),
    (select count(*) from published)
