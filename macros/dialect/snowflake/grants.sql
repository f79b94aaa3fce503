{% macro snowflake__outstage_access_statements(verb, kind, name, reader_kind, reader) %}
    {{ return(["{} {} on {} {} {} {} {}".format(
        verb,
        "usage" if kind in ("database", "schema") else "select",
        kind,
        name,
        "to" if verb == "grant" else "from",
        reader_kind,
        outstage.quoted(reader),
    )]) }}
{% endmacro %}

{% macro snowflake__outstage_schema_revokes(database, schema) %}
    {% set name, revokes = outstage.qualified([database, schema]), [] %}
    {% for grant in outstage.query("show future grants in schema " ~ name) %}
        {% set kinds = modules.re.sub("y$", "ie", grant.grant_on | lower | replace("_", " ")) ~ "s" %}
        {% do revokes.append([grant, "future {} in schema {}".format(kinds, name), grant.grant_to]) %}
    {% endfor %}
    {% for grant in outstage.query("show grants on schema " ~ name) if grant.privilege != "OWNERSHIP" %}
        {% do revokes.append([grant, "schema " ~ name, grant.granted_to]) %}
    {% endfor %}

    {% set own_role = outstage.fetch("select current_role() as role_name").rows[0][0] if revokes %}
    {% set statements = [] %}
    {% for grant, securable, kind in revokes if (kind, grant.grantee_name) != ("ROLE", own_role) %}
        {% do statements.append("revoke {} on {} from {}".format(
            grant.privilege | lower, securable, outstage.snowflake_grantee(kind, grant.grantee_name, database)
        )) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}

{# SHOW GRANTS puts the account before a share, and may put the database before its role, or quotes around a name. #}
{% macro snowflake_grantee(kind, shown, database) %}
    {% set noun, parts = kind | lower | replace("_", " "), [] %}
    {% for part in (
        [shown] if noun in ("role", "user") else modules.re.findall('"(?:[^"]|"")+"|[^.]+', shown)
    ) %}
        {% do parts.append(part[1:-1].replace('""', '"') if part.startswith('"') else part) %}
    {% endfor %}
    {% set parts = {"share": parts[-1:], "database role": [database, parts[-1]]}.get(noun, parts) %}
    {{ return(noun ~ " " ~ outstage.qualified(parts) ~ (" cascade" if noun.endswith("role") else "")) }}
{% endmacro %}
