"""An ordinary dbt project: a metrics model, two stage models and a seeded registry."""

TENANTS = "workspace_id,client_id\nelm,elm\noak,oak\n"
FOR_ENV = """
{% macro generate_schema_name(custom_schema_name, node) %}
    {{ generate_schema_name_for_env(custom_schema_name, node) }}
{% endmacro %}
"""


def orders(amount=5):
    return f"select 'elm' as x__client_id, {amount} as amount union all select 'oak', {amount + 1}"


def usage(value=1):
    return f"select cast('2026-03-04 10:00:00' as timestamp) as event_time, 'a' as metric_type, {value} as metric_value"


def set_up(project, config=None, **settings):
    project.write("models/usage.sql", usage())
    project.write("models/out_orders.sql", orders())
    project.write("models/out_days.sql", "select 7 as n")
    project.write("seeds/tenants.csv", TENANTS)
    configure(project, config, **settings)


def configure(project, config=None, **settings):
    segment = {"models": ["out_orders", "out_days"], "shared": ["out_days"], "workspaces": {"model": "tenants"}}
    project.configure({"m": {"model": "usage"}}, {"c": {**segment, **settings}}, project=config)
