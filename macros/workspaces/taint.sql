{#
    A table or file is tainted once it may hold what its workspace no longer may: a hidden column, erased rows or a
    former descendant's. The mark commits with its cause, and stays until that is gone, so any run can finish the work.
#}
{# A condition on outstage_workspace_tables: it is no summary, and its object is not known to be shared. #}
{% macro is_split(run) -%}
    (snapshot_name is distinct from {{ outstage.literal(outstage.summary_source()) }})
    and segment || '/' || table_name
    not in (select segment || '/' || table_name from {{ run.state.objects }} as objects where not has_client_id)
{%- endmacro %}

{# The statements that taint all but the shared objects. `condition` is on a table's or location's owner. #}
{% macro taint_clients_rows(run, condition) %}
    {{ return([
        outstage.taint_tables(run, "(" ~ condition ~ ") and " ~ outstage.is_split(run)),
        outstage.taint_files(run, condition, "not coalesce(is_shared, false)"),
    ]) }}
{% endmacro %}

{% macro taint_tables(run, condition) %}
    {{ return(outstage.update_where(run.state.workspace_tables, {"is_tainted": true}, condition)) }}
{% endmacro %}

{# The views, in any segment, that keep an older snapshot of the object from being dropped. #}
{% macro taint_old_views(run, object) %}
    {% set of_object = outstage.of_object(object) %}
    {% set condition %}
        load_as = 'view'
        and snapshot_name in (
            select snapshot_name from {{ run.state.object_versions }} as versions where {{ of_object }}
            except
            select snapshot_name from {{ run.state.objects }} as objects where {{ of_object }}
        )
    {% endset %}
    {{ return(outstage.taint_tables(run, condition)) }}
{% endmacro %}

{# A file that no manifest lists yet could be any table's. #}
{% macro taint_files(run, of_location, of_file) %}
    {% set condition %}
        location in (select location from {{ run.state.locations }} as locations where {{ of_location }})
        and path is not null
        and (manifest_sha256 is null or ({{ of_file }}))
    {% endset %}
    {{ return(outstage.update_where(run.state.files, {"is_tainted": true}, condition)) }}
{% endmacro %}

{# Cleans the tainted tables, and drops the old snapshots that their views read. Returns its failures. #}
{% macro refill_tainted(run) %}
    {% if not outstage.has_rows(run.state.workspace_tables, "is_tainted") %} {{ return([]) }} {% endif %}
    {% set catalog, failures = outstage.read_catalog(run), outstage.new_failures(run) %}
    {% set plan = outstage.refill_plan(outstage.held_now(run, catalog)) %}
    {{ return(
        outstage.apply_plan(run, plan, outstage.handover_actions(), failures)
        + outstage.drop_unused_snapshots(run, catalog, failures)
    ) }}
{% endmacro %}
