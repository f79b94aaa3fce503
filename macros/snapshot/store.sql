{#
    The store is the snapshots, and the objects that read them. This reads it once, until change_store:
    snapshots  by name, each with whether its table `exists`
    current    the one that loads write to, by its source
    objects    the rows of outstage_objects, each with whether it is_withdrawn
    namesakes  the same by object_name, and `readers` by snapshot_name
#}
{% macro read_store(run) %}
    {% if "store" not in run.done %}
        {% set state = run.state %}
        {% set home = outstage.rows_where(outstage.catalog_of(run), outstage.matching({"schema_name": run.home[1]})) %}
        {% set snapshots %}
            select versions.*, existing.identifier
            from {{ state.object_versions }} as versions
            left join {{ home }} as existing on versions.snapshot_name = lower(existing.identifier)
        {% endset %}
        {% set objects %}
            select objects.*, holds.subject is not null as is_withdrawn
            from {{ state.objects }} as objects
            left join {{ outstage.withdrawn_objects(state.holds) }} as holds
                on objects.segment || '/' || objects.table_name = holds.subject
            order by objects.segment, objects.table_name
        {% endset %}
        {% set store = {"snapshots": {}, "current": {}, "objects": outstage.query(objects)} %}
        {% do store.update(
            namesakes=dict(store.objects | groupby("object_name", case_sensitive=true)),
            readers=dict(store.objects | selectattr("snapshot_name") | groupby("snapshot_name")),
        ) %}
        {% for row in outstage.query(snapshots) %}
            {% do row.update(exists=row.identifier is not none or row.snapshot_name in run.done.get("made", [])) %}
            {% do store.snapshots.update({row.snapshot_name: row}) %}
            {% do store.current.update({row.source: row}) if row.is_current %}
        {% endfor %}
        {% do run.done.update(store=store) %}
    {% endif %}
    {{ return(run.done.store) }}
{% endmacro %}

{# Commits statements that change the objects, the snapshots' list or the holds. #}
{% macro change_store(run, statements) %}
    {% do run.done.pop("store", none) if statements %} {% do outstage.transaction(statements) %}
{% endmacro %}

{# The subject of each is its segment and table_name, with a slash between. #}
{% macro withdrawn_objects(holds) %}
    {{ return("(select distinct subject from " ~ holds ~ " as holds where code = 'withdrawn')") }}
{% endmacro %}

{% macro of_object(object) %}
    {{ return(outstage.matching({"segment": object.segment, "table_name": object.table_name})) }}
{% endmacro %}

{% macro of_snapshot(snapshot) %}
    {{ return(outstage.matching({"snapshot_name": snapshot.snapshot_name})) }}
{% endmacro %}

{# A dry run's own copy, if it has one. #}
{% macro snapshot_table(run, name) %}
    {{ return(run.work_tables.get(name) or outstage.private_table(run, name)) }}
{% endmacro %}

{# A snapshot's fields, or those with these names in their order. #}
{% macro fields_of(snapshot, names=none) %}
    {% set types, fields = dict(zip(fromjson(snapshot.field_names), fromjson(snapshot.field_types))), [] %}
    {% for name in (types if names is none else names) if name in types %}
        {% do fields.append(outstage.field(name, types[name])) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}

{# The fields that a table really has. #}
{% macro described_fields(table) %}
    {% set fields = [] %}
    {% for column in outstage.describe(table, known_to_exist=true) if not column.name.lower().startswith("x__") %}
        {% do fields.append(outstage.field(column.name, column.data_type)) %}
    {% endfor %}
    {{ return(fields) }}
{% endmacro %}

{# How the state describes a list of fields. The hash starts every fingerprint, so changing it would republish all. #}
{% macro shape_of(fields) %}
    {% set names, types = fields | map(attribute="name") | list, fields | map(attribute="data_type") | list %}
    {{ return({
        "field_names": tojson(names), "field_types": tojson(types), "shape_hash": local_md5(tojson([names, types]))[:16]
    }) }}
{% endmacro %}

{# The statement that makes an object show these fields of a snapshot. #}
{% macro point_object(run, object, snapshot, fields) %}
    {% set shape = outstage.shape_of(fields) %}
    {{ return(outstage.update_where(run.state.objects, {
        "snapshot_name": snapshot.snapshot_name,
        "has_client_id": snapshot.has_client_id,
        "load_mode": snapshot.load_mode,
        "field_names": shape.field_names,
        "shape_hash": shape.shape_hash,
    }, outstage.of_object(object))) }}
{% endmacro %}
