{# The stage rows of the listed clients. A null in the list brings the rows that have none, for the rules to find. #}
{% macro rows_of_clients(stage_rows, clients) %}
    select stage_rows.*
    from {{ stage_rows }} as stage_rows
    inner join
        (select distinct coalesce(x__client_id, '') as x__slice from {{ clients }} as clients) as listed
        on coalesce(stage_rows.x__client_id, '') = listed.x__slice
{% endmacro %}
