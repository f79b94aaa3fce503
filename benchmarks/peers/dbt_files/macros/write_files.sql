{% macro write_files() %}
    {% for workspace_id, client_id in run_query("select workspace_id, client_id from " ~ source("raw", "tenants")) %}
        {% set orders %}
            select cp__order_id as order_id, r__account as account, d__day as day, a__status as status, f__amount as amount
            from stage.out_orders
            where x__client_id = '{{ client_id }}'
        {% endset %}
        {% set accounts %}
            select cp__account as account, a__name as name, a__plan as plan
            from stage.out_accounts
            where x__client_id = '{{ client_id }}'
        {% endset %}
        {% set calendar = "select cp__day as day, a__weekday as weekday from stage.out_calendar" %}
        {% for name, rows in [["orders", orders], ["accounts", accounts], ["calendar", calendar]] %}
            {% do run_query("copy (" ~ rows ~ ") to 'exports/" ~ workspace_id ~ "_" ~ name ~ ".parquet'") %}
        {% endfor %}
    {% endfor %}
{% endmacro %}
