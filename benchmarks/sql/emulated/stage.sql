-- The objects of data/stage.sql in Snowflake's SQL, with few rows: here a run's cost is its round trips.
create schema raw;
create schema stage;

create table raw.numbers as
select column1 as n from (values {% for n in range(workspaces * 10) %} ({{ n }}){{ "," if not loop.last }} {% endfor %});

create table raw.tenants as
select 'w' || n as workspace_id, 'client_' || n as client_id from raw.numbers where n < {{ workspaces }};

create table stage.out_accounts as
select
    'client_' || mod(n, {{ workspaces }}) as x__client_id,
    n as cp__account,
    'Account ' || n as a__name,
    'plan_' || mod(n, 3) as a__plan
from raw.numbers
where n < {{ workspaces * 2 }};

create table stage.out_orders as
select
    'client_' || mod(n, {{ workspaces }}) as x__client_id,
    n as cp__order_id,
    mod(n, {{ workspaces * 2 }}) as r__account,
    cast(dateadd(day, mod(n, 7), cast('2026-03-01' as date)) as date) as d__day,
    'status_' || mod(n, 7) as a__status,
    cast(n * 1.25 as decimal(12, 2)) as f__amount
from raw.numbers;

create table stage.out_calendar as
select distinct d__day as cp__day, dayname(d__day) as a__weekday from stage.out_orders;
