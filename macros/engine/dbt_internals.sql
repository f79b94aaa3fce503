{# All that the package needs of dbt's private surface, and all that differs on dbt 2, which has no such surface. #}
{% macro is_dbt_2() %} {{ return(not dbt_version.startswith("1.")) }} {% endmacro %}

{# Runs SQL outside dbt's transaction. On dbt 1 it returns the driver's cursor. #}
{% macro send(sql) %}
    {% if outstage.is_dbt_2() %} {{ return(adapter.execute(sql, auto_begin=false)) }} {% endif %}
    {{ return(adapter.add_query(sql, auto_begin=false)[1]) }}
{% endmacro %}

{#
    The columns' `given_names`, and the rows as the driver gives them. dbt 1's run_query would guess types from values.
#}
{% macro fetch(select) %}
    {% if outstage.is_dbt_2() %}
        {% set table = run_query(select) %}
        {{ return({"given_names": table.column_names | list, "rows": table.rows | map("list") | list}) }}
    {% endif %}
    {% set cursor = outstage.send(select) %}
    {{ return({"given_names": cursor.description | map("first") | list, "rows": cursor.fetchall()}) }}
{% endmacro %}

{# A number in Python's `form`, such as "," for thousands. dbt 2 knows no forms. #}
{% macro number_text(number, form=",") %}
    {% if outstage.is_dbt_2() %} {{ return((number if number is integer else number | round(9)) | string) }} {% endif %}
    {{ return(("{:" ~ form ~ "}").format(number)) }}
{% endmacro %}

{# Those of `times` that are given, the earliest first. On dbt 2 the filters sort, min and max do not compare times. #}
{% macro in_order(times) %}
    {% set by_text = {} %}
    {% for time in times if time %} {% do by_text.update({time.isoformat(): time}) %} {% endfor %}
    {{ return(by_text | dictsort | map("last") | list) }}
{% endmacro %}

{# On dbt 2, default(none) gives an empty text. #}
{% macro missing_as_none(values) %}
    {% if not outstage.is_dbt_2() %} {{ return(values | map("default", none) | list) }} {% endif %}
    {% set defined = [] %}
    {% for value in values %} {% do defined.append(value if value is defined else none) %} {% endfor %}
    {{ return(defined) }}
{% endmacro %}

{# The vars of dbt_project.yml as written, with their scopes. dbt 2 does not tell. #}
{% macro project_vars() %} {{ return({} if outstage.is_dbt_2() else adapter.config.vars.to_dict()) }} {% endmacro %}

{% macro command_line_vars() %} {{ return(invocation_args_dict.get("vars") or {}) }} {% endmacro %}

{# The name of every var that the package is told of, so that a misspelt one can be reported. #}
{% macro var_names() %}
    {% set project_vars = outstage.project_vars() %}
    {{ return(
        project_vars | list + (project_vars.get("outstage") or {}) | list + outstage.command_line_vars() | list
    ) }}
{% endmacro %}

{# Whether the project's quoting config covers `part`: database, schema or identifier. #}
{% macro dbt_quotes(part) %}
    {% if not outstage.is_dbt_2() %} {{ return(adapter.config.quoting.get(part)) }} {% endif %}
    {% set parts = modules.re.findall('"(?:[^"]|"")+"|[^.]+', outstage.own_node("outstage_meta").relation_name) %}
    {{ return(parts[{"database": 0, "schema": 1, "identifier": 2}[part]].startswith('"')) }}
{% endmacro %}

{# Under --defer, a node's `database`, `schema` and `alias` in the other manifest, if it is there. #}
{% macro deferred_node(node) %}
    {{ return(node.get("defer_relation") if invocation_args_dict.get("defer") else none) }}
{% endmacro %}
