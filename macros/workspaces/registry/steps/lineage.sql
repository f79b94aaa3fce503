{#
    Each workspace with each of its ancestors in the segment, and how many levels lie between. It stops one level past
    the limit, so a cycle ends too.
#}
{% macro lineage(workspaces) %}
    with recursive
        links as (
            {# Only a registry that is refused has a schema twice. #}
            select children.segment, children.schema_name, min(children.parent_schema) as parent_schema
            from {{ workspaces }} as children
            inner join
                (select distinct segment, schema_name from {{ workspaces }} as workspaces) as parents
                on children.segment = parents.segment
                and children.parent_schema = parents.schema_name
            group by children.segment, children.schema_name
        ),

        ancestry(segment, schema_name, ancestor_schema, distance) as (
            select segment, schema_name, parent_schema, 1
            from links
            union all
            select ancestry.segment, ancestry.schema_name, links.parent_schema, ancestry.distance + 1
            from ancestry
            inner join links on ancestry.segment = links.segment and ancestry.ancestor_schema = links.schema_name
            where ancestry.distance <= {{ outstage.hierarchy_limits().ancestors }}
        )

    select segment, schema_name, ancestor_schema, distance
    from ancestry
{% endmacro %}

{# A parent's view lists its descendants' client IDs, and must fit in one statement. #}
{% macro hierarchy_limits() %} {{ return({"ancestors": 32, "descendants": 16000, "id_bytes": 800000}) }} {% endmacro %}
