{# The writers that have left rows in the state tables that exist. #}
{% macro active_writers(tables) %}
    {{ outstage.empty_select({"writer": "text"}) }}
    {% for table in tables.values() if table.kind and table.writer %}
        union all
        select '{{ table.writer }}'
        from (select 1 as one from {{ table.relation }} limit 1) as first_row
    {% endfor %}
    {# With segments alone, the runner's only other trace is its run IDs. A build's have a slash. #}
    {% if tables.load_results.kind %}
        union all
        select 'runner'
        from (select 1 as one from {{ tables.load_results.relation }} where run_id not like '%/%' limit 1) as first_row
    {% endif %}
{% endmacro %}
