{% macro grant_metrics_reader(role, dataset=none, relation=none, warehouse=none, apply=false) %}
    {% set datasets = outstage.settings().datasets %}
    {% set is_own_warehouse, warehouse = not warehouse, warehouse or target.warehouse %}
    {% if not target.warehouse %}
        {% do outstage.fail("Grants need a Snowflake target, since DoiT reads a view only there.") %}
    {% elif dataset and dataset not in datasets %}
        {% do outstage.fail("There is no dataset " ~ dataset ~ ". Choose from: " ~ datasets | join(", ") ~ ".") %}
    {% elif outstage.name_parts(role) | length != 1 or outstage.name_parts(warehouse or "") | length != 1 %}
        {% do outstage.fail("Give role and warehouse as one name each, in double quotes if it has odd characters.") %}
    {% elif relation and not outstage.name_parts(relation) %}
        {% do outstage.fail("Give relation as database.schema.view.") %}
    {% endif %}

    {% set view = outstage.origin_relation(
        datasets[dataset] if dataset else {"relation": relation or outstage.default_view()}
    ) %}
    {% set found = adapter.get_relation(view.database, view.schema, view.identifier) %}
    {% set grantee = " to role " ~ outstage.quoted(outstage.name_parts(role)[0]) %}
    {% for statement in [
        "grant usage on database " ~ view.include(schema=false, identifier=false) ~ grantee,
        "grant usage on schema " ~ view.without_identifier() ~ grantee,
        "grant select on " ~ ("table " if found and found.is_table else "view ") ~ view ~ grantee,
        "grant usage on warehouse " ~ outstage.quoted(outstage.name_parts(warehouse)[0]) ~ grantee,
    ] %}
        {% do print(statement ~ ";") %} {% if apply %} {% do outstage.send_ddl([statement]) %} {% endif %}
    {% endfor %}
    {% if is_own_warehouse %}
        {% do print(
            "-- The last grant is of this target's warehouse. DoiT does not need it if it uses DOIT_WAREHOUSE."
        ) %}
    {% endif %}
{% endmacro %}
