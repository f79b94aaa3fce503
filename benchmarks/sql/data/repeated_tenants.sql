-- A registry model that forgot its distinct.
create or replace table raw.tenants as
select 'w' || n % 10 as workspace_id, 'client_' || n % 10 as client_id from range({{ rows }}) as numbers(n);
