{# An object's workspace tables that exist in its snapshot's shape. The others are published again in any case. #}
{% macro measurable_tables(workspace_tables, catalog, object) %}
    select held.schema_name, held.table_name, held.identifier, held.client_id, held.load_as
    from {{ workspace_tables }} as held
    inner join {{ catalog }} as existing on {{ outstage.agreeing("held", "existing", ["schema_name", "identifier"]) }}
    where
        {{ outstage.matching({"held.segment": object.segment, "held.table_name": object.table_name}) }}
        and not held.is_pending
        and {{ outstage.starts_with("held.fingerprint", object.stored_shape ~ "/") }}
{% endmacro %}
