{#
    Who may see which rows. Every workspace table, view, file and audit is made from these macros.

    A snapshot holds all clients' rows of one object. A slice is the rows with one x__client_id. A shared object has
    one slice, under the empty ID, which no client can have. A workspace gets its own slice and, in a hierarchy, those
    of its descendants.
#}
{# The slice that a workspace gets of an object. Null, which matches no row, if its client or the object is unknown. #}
{% macro slice_of(workspace, object) -%}
    case when {{ object }}.has_client_id then {{ workspace }}.client_id when not {{ object }}.has_client_id then '' end
{%- endmacro %}

{# Each parent's schema_name, with the client_id of each descendant. `workspaces` are live, and have a hierarchy. #}
{% macro descendants_of(workspaces) %}
    select distinct lineage.segment, lineage.ancestor_schema as schema_name, descendant.client_id
    from ({{ outstage.lineage(workspaces) }}) as lineage
    inner join {{ workspaces }} as descendant on lineage.schema_name = descendant.schema_name
    where descendant.client_id is not null
{% endmacro %}

{# The same as one row for each parent, whose descendant_ids is a JSON array. #}
{% macro descendant_lists(descendants) %}
    select
        schema_name,
        '[' || {{ outstage.joined_text(outstage.json_string("client_id"), ",", "client_id") }} || ']' as descendant_ids
    from {{ descendants }} as descendants
    group by schema_name
{% endmacro %}

{# Each row of `tables`, which has a schema_name and a slice_id, once for every slice that it gets as x__slice. #}
{% macro granted_slices(tables, descendants) %}
    select own.*, own.slice_id as x__slice
    from {{ tables }} as own
    where own.slice_id is not null
    union all
    select parents.*, descendants.client_id
    from {{ tables }} as parents
    inner join {{ descendants }} as descendants on parents.schema_name = descendants.schema_name
    where parents.descendant_ids is not null
{% endmacro %}

{# A condition on a snapshot's rows. `slice` is SQL. Deletions stay in a snapshot, and nobody sees them. #}
{% macro is_visible(slice) -%} x__client_id = {{ slice }} and not x__deleted {%- endmacro %}

{# All that a workspace ever reads. Even a shared slice is filtered, so no later snapshot can widen a view. #}
{% macro visible_rows(snapshot, slice_id, descendant_ids=[]) %}
    {% set ids = [slice_id] | reject("none") | list + descendant_ids %}
    select * exclude (x__client_id, x__timestamp, x__deleted{{ ", x__bucket" if outstage.is_bucketed(snapshot) }})
    from {{ snapshot }}
    where
        {% if descendant_ids %} {{ outstage.is_in("x__client_id", ids) }} and not x__deleted
        {% else %} {{ outstage.is_visible(outstage.literal(slice_id)) if ids else "false" }}
        {% endif %}
        {{ outstage.and_in_buckets(snapshot, ids) if ids }}
{% endmacro %}

{# The same for many slices in one scan. `slices` has x__slice and slice_number; `values` are SQL over a row. #}
{% macro visible_slices(snapshot, slices, values) %}
    select x__slice_number, {{ values | join(", ") }}
    from (select distinct x__slice, slice_number as x__slice_number from {{ slices }} as slices) as wanted
    inner join {{ snapshot }} as snapshot_rows on {{ outstage.is_visible("x__slice") }}
    order by x__slice_number
{% endmacro %}

{# Whose a summary row or a location is. A workspace's next client is another owner, and gets none of the last one's. #}
{% macro owner_of(workspace) -%}
    {{ workspace }}.schema_name || '/' || coalesce({{ workspace }}.client_id, '')
{%- endmacro %}

{% macro visible_summaries(workspace_summaries, owner) %}
    select {{ outstage.summary_columns() | join(", ") }}
    from {{ workspace_summaries }}
    where owner = {{ outstage.literal(owner) }}
{% endmacro %}
