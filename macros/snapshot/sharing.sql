{#
    What names a snapshot: its object in a stage, its prefix, its client column, its key and its stage_holds. Segments
    that agree in these share it. The state's own database is left out, so that it can be renamed.
#}
{% macro source_of(run, segment, object_name) %}
    {% set locations = run.done.setdefault("stage_locations", {}) %}
    {% do locations.update({segment.name: outstage.stage_locations(segment)[0]}) if segment.name not in locations %}
    {% set database, schema = locations[segment.name] %}
    {% set grain = [] %}
    {% for name in segment.grain.get(object_name, []) %} {% do grain.append(outstage.field_name(name)) %} {% endfor %}
    {# The keys are in the order that dbt 2 would give them. #}
    {{ return(tojson({
        "global_keys": object_name in segment.global_keys,
        "grain": outstage.all_folded(grain) | unique | sort,
        "object": object_name,
        "prefix": segment.prefix,
        "stage": [database if database != run.home[0] else none, schema, segment.client_column],
        "stage_holds": outstage.setting_of(segment.stage_holds, object_name) or "changes",
    })) }}
{% endmacro %}

{# Within one stage a client ID and a key mean the same. A snapshot that has lost its source is a stage of its own. #}
{% macro stage_of(snapshot) %}
    {{ return(fromjson(snapshot.source).stage if snapshot.source else snapshot.snapshot_name) }}
{% endmacro %}

{# Whether a snapshot may be the only copy of some rows. #}
{% macro has_history(snapshot) %}
    {{ return(snapshot.load_mode != "full" and fromjson(snapshot.source or "{}").get("stage_holds") != "all") }}
{% endmacro %}

{# The objects whose settings ask for this source. #}
{% macro sharers_of(run, store, object_name, source) %}
    {% set sharers, segments = [], run.settings.segments %}
    {% for object in store.namesakes.get(object_name, []) if object.segment in segments %}
        {% do sharers.append(object) if outstage.source_of(run, segments[object.segment], object_name) == source %}
    {% endfor %}
    {{ return(sharers) }}
{% endmacro %}

{#
    The folded names of the fields that none of these objects may show. A segment that has left the settings shows what
    it last did. No key is hidden: the load refuses that.
#}
{% macro hidden_by_all(run, objects, key_names) %}
    {% set lists, shown = [], key_names | list %}
    {% for object in objects %}
        {% set segment = run.settings.segments.get(object.segment) %}
        {% if segment %} {% do lists.append(outstage.meant_fields(segment.hide.get(object.object_name, []))) %}
        {% else %} {% do shown.extend(outstage.all_folded(fromjson(object.field_names or "[]"))) %}
        {% endif %}
    {% endfor %}
    {% set hidden = outstage.flattened(lists) %}
    {% for names in lists %} {% do shown.extend(hidden | reject("in", names)) %} {% endfor %}
    {{ return(set(hidden) | reject("in", shown) | sort) }}
{% endmacro %}

{#
    The snapshot that a new one takes its history from: what these objects last read, or else what another segment has
    of the same stage's object, under the same key.
#}
{% macro starting_point(store, objects, source, layout) %}
    {% set own = objects | map(attribute="snapshot_name") | select("in", store.snapshots) | list %}
    {% if own %} {{ return(store.snapshots[own[0]]) }} {% endif %}
    {% set form = [
        fromjson(source).stage,
        layout.name,
        layout.load_mode,
        layout.has_client_id,
        tojson(layout.key_fields | map(attribute="folded") | sort),
    ] %}
    {% for other in store.current.values() if other.exists and outstage.has_history(other) %}
        {% if [
            outstage.stage_of(other), other.object_name, other.load_mode, other.has_client_id, other.key_names
        ] == form %}
            {{ return(other) }}
        {% endif %}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}

{# The different order_by that these segments give an object. #}
{% macro orders_of(segments, object_name) %}
    {% set orders = [] %}
    {% for segment in segments if segment.order_by.get(object_name, []) not in orders + [[]] %}
        {% do orders.append(segment.order_by[object_name]) %}
    {% endfor %}
    {{ return(orders) }}
{% endmacro %}
