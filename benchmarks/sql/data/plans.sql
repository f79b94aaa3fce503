-- Splits the tenants evenly among the plans.
{% for plan in range(plans) %}
    create table raw.tenants_{{ plan }} as
    select * from raw.tenants where cast(workspace_id[2:] as integer) % {{ plans }} = {{ plan }}
    ;
{% endfor %}
