-- Orders arrive in time order, so each client's rows are spread through the table.
create schema if not exists raw;
create schema stage;

create temporary macro client_of(n) as
{% if id_prefix %} printf('{{ id_prefix }}%05d', n) {% else %} 'client_' || n {% endif %}
;

create table raw.tenants as
select 'w' || n as workspace_id, client_of(n) as client_id from range({{ workspaces }}) as numbers(n);

create table stage.out_accounts as
select
    client_of(n % {{ workspaces }}) as x__client_id,
    n as cp__account,
    'Account ' || n as a__name,
    'plan_' || hash(n, 1) % 4 as a__plan
from range({{ accounts }}) as numbers(n);

create table stage.out_orders as
with numbered as (select n, cast(hash(n, 2) % {{ accounts }} as bigint) as account from range({{ orders }}) as numbers(n))

select
    client_of(account % {{ workspaces }}) as x__client_id,
    n as cp__order_id,
    account as r__account,
    date '2025-04-01' + cast(divide(n * 365, {{ orders }}) as integer) as d__day,
    'status_' || hash(n, 3) % 5 as a__status,
    cast(hash(n, 4) % 100000 / 100 as decimal(12, 2)) as f__amount
from numbered;

create table stage.out_calendar as
select date '2025-04-01' + cast(n as integer) as cp__day, dayname(cp__day) as a__weekday from range(365) as numbers(n);
