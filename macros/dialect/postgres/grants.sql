{# Every role may connect to a new database, and there are no shares. The owner must not revoke its own rights. #}
{% macro postgres__outstage_access_statements(verb, kind, name, reader_kind, reader) %}
    {% if kind == "database" or reader_kind != "role" or reader == (target.role or target.user) %}
        {{ return([]) }}
    {% endif %}
    {% set privilege = ("usage on schema " if kind == "schema" else "select on ") ~ name %}
    {% set form = "grant {} to {}" if verb == "grant" else "revoke {} from {} cascade" %}
    {{ return([form.format(privilege, outstage.quoted(reader))]) }}
{% endmacro %}

{# Of the default privileges, only this role's reach the tables that it makes. #}
{% macro postgres__outstage_schema_revokes(database, schema) %}
    {% set revokes %}
        select distinct format(template, nspname, coalesce(cast(cast(nullif(grantee, 0) as regrole) as text), 'public'))
        from pg_namespace
        cross join lateral (
            select 'revoke all on schema %I from %s cascade' as template, grantee from aclexplode(nspacl)
            union all
            select 'alter default privileges in schema %I revoke all on tables from %s', grantee
            from pg_default_acl, aclexplode(defaclacl)
            where defaclnamespace = pg_namespace.oid and pg_get_userbyid(defaclrole) = current_user
        ) as grants
        where nspname = {{ outstage.literal(schema) }} and grantee <> nspowner
            and pg_get_userbyid(grantee) <> current_user
    {% endset %}
    {{ return(outstage.fetch(revokes).rows | map("first") | list) }}
{% endmacro %}
