{# For users' metrics views, as in examples/focus. Each gives the same on any engine and in any session. #}
{# A column of dates, timestamps or ISO 8601 text, as UTC without a zone. One that has no zone is taken as UTC. #}
{% macro utc_column(relation, name) %}
    {% if not execute %} {{ return(name) }} {% endif %}
    {% set column = outstage.described_column(relation, name) %}
    {% if column.kind != "text" %} {{ return(outstage.utc_time(column)) }} {% endif %}
    {% set zoned = {"sql": outstage.typed(column.sql, "zoned_timestamp"), "kind": "zoned_timestamp"} %}
    case
        when {{ outstage.matches(column.sql, ".*:[0-9.]+ ?(Z|[+-][0-9:]+)") }}
        then {{ outstage.utc_time(zoned) }}
        else {{ outstage.typed(column.sql, "timestamp") }}
    end
{% endmacro %}

{# A column of objects or of JSON text, as JSON text. #}
{% macro json_column(relation, name) %}
    {{ return(
        outstage.exact_text(outstage.column_json_text(outstage.described_column(relation, name))) if execute else name
    ) }}
{% endmacro %}

{# Each column's name as SQL must spell it, by that name in lowercase. #}
{% macro columns_of(relation) %}
    {% set columns = outstage.describe(relation) if execute else [] %}
    {{ return(dict(zip(columns | map(attribute="name") | map("lower"), columns | map(attribute="sql")))) }}
{% endmacro %}

{% macro described_column(relation, name) %}
    {% for column in outstage.describe(relation) if column.name | lower == name | lower %}
        {{ return(column) }}
    {% endfor %}
    {% do outstage.fail(relation ~ " does not exist, or has no column " ~ name ~ ".") %}
{% endmacro %}

{#
    A select of each JSON text in the column `labels` of `rows`, with its `label_set`. Texts that give one event ID
    have the same, whatever their spacing, order of keys and nulls. It is null for no labels.
#}
{% macro label_sets(rows) %}
    {% if not execute %} {{ return("select null as labels, null as label_set") }} {% endif %}
    with texts as ({{ outstage.label_texts(rows) }})

    select
        texts.raw_labels as labels,
        case
            when faulty_column is not null then texts.raw_labels when byte_count > 0 then dimensions_hash
        end as label_set
    from texts
    inner join ({{ outstage.dimension_sets("texts", ["labels"]) }}) as sets on texts.set_id = sets.set_id
{% endmacro %}
