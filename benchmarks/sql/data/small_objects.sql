create schema stage;

{% for object in range(objects) %}
    create table stage.out_t{{ object }} as
    select
        list_extract({{ workspaces }}, n % {{ workspaces | length }} + 1) as x__client_id,
        n as cp__id,
        'name_' || hash(n, {{ object }}) % 100 as a__name,
        n * {{ object }} as f__amount
    from range({{ rows }}) as numbers(n);
{% endfor %}
