{#
    Who may see which rows. Every workspace table, view, file and audit is made from these macros.

    A snapshot holds all clients' rows of one object. A slice is the rows with one x__client_id. A shared object has
    one slice, under the empty ID, which no client can have.
#}
{# The slice that a workspace gets of an object. Null, which matches no row, if its client or the object is unknown. #}
{% macro slice_of(workspace, object) -%}
    case when {{ object }}.has_client_id then {{ workspace }}.client_id when not {{ object }}.has_client_id then '' end
{%- endmacro %}

{# A condition on a snapshot's rows. `slice` is SQL. Deletions stay in a snapshot, and nobody sees them. #}
{% macro is_visible(slice) -%} x__client_id = {{ slice }} and not x__deleted {%- endmacro %}

{# All that a workspace ever reads. Even a shared slice is filtered, so no later snapshot can widen a view. #}
{% macro visible_rows(snapshot, slice_id) %}
    select * exclude (x__client_id, x__timestamp, x__deleted)
    from {{ snapshot }}
    where {{ "false" if slice_id is none else outstage.is_visible(outstage.literal(slice_id)) }}
{% endmacro %}

{# The same for many slices in one scan. `slices` has slice_id and slice_number; `values` are SQL over a row. #}
{% macro visible_slices(snapshot, slices, values) %}
    select x__slice_number, {{ values | join(", ") }}
    from (select distinct slice_id as x__slice, slice_number as x__slice_number from {{ slices }} as slices) as wanted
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
