{# All that the package needs of dbt's private surface. Everything else uses what dbt documents. #}
{# Runs SQL outside dbt's transaction, and returns the driver's cursor. #}
{% macro send(sql) %} {{ return(adapter.add_query(sql, auto_begin=false)[1]) }} {% endmacro %}

{# Column names in lowercase, and rows as the driver gives them. run_query would guess each type from the values. #}
{% macro fetch(select) %}
    {% set cursor = outstage.send(select) %}
    {{ return({"names": cursor.description | map("first") | map("lower") | list, "rows": cursor.fetchall()}) }}
{% endmacro %}

{% macro changed_row_count(statement) %} {{ return(outstage.send(statement).rowcount) }} {% endmacro %}

{# The vars of dbt_project.yml as written, with their scopes. #}
{% macro project_vars() %} {{ return(adapter.config.vars.to_dict()) }} {% endmacro %}

{# The name of every var that the package can see, so that a misspelt one can be reported. #}
{% macro var_names() %}
    {% set project_vars = outstage.project_vars() %}
    {{ return(project_vars | list + (project_vars.get("outstage") or {}) | list + adapter.config.cli_vars | list) }}
{% endmacro %}

{% macro is_command_line_var(name) %} {{ return(name in adapter.config.cli_vars) }} {% endmacro %}

{# Whether the project's quoting config covers `part`: database, schema or identifier. #}
{% macro dbt_quotes(part) %} {{ return(adapter.config.quoting.get(part)) }} {% endmacro %}

{# Under --defer, a node's `database`, `schema` and `alias` in the other manifest, if it is there. #}
{% macro deferred_node(node) %}
    {{ return(node.get("defer_relation") if invocation_args_dict.get("defer") else none) }}
{% endmacro %}
