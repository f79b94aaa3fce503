{% macro fan_out() %}
    {% for workspace_id, client_id in run_query("select workspace_id, client_id from " ~ source("raw", "tenants")) %}
        {% set workspace = target.schema ~ "_" ~ workspace_id %}
        {% set orders %}
            drop table if exists {{ workspace }}.orders;
            create table {{ workspace }}.orders as
            select cp__order_id as order_id, r__account as account, d__day as day, a__status as status, f__amount as amount
            from stage.out_orders
            where x__client_id = '{{ client_id }}'
        {% endset %}
        {% set accounts %}
            drop table if exists {{ workspace }}.accounts;
            create table {{ workspace }}.accounts as
            select cp__account as account, a__name as name, a__plan as plan
            from stage.out_accounts
            where x__client_id = '{{ client_id }}'
        {% endset %}
        {% set calendar %}
            drop table if exists {{ workspace }}.calendar;
            create table {{ workspace }}.calendar as
            select cp__day as day, a__weekday as weekday from stage.out_calendar
        {% endset %}
        {% do run_query(["create schema if not exists " ~ workspace, orders, accounts, calendar] | join(";")) %}
    {% endfor %}
{% endmacro %}
