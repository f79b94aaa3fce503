{#
    The macros in this folder are all that the runner calls. Each has a typed method in runner/outstage/run/api.py, and
    takes the run's context first.
#}
{#
    Hands the runner every macro of the package, bound to one dbt context. Building one for each call would cost 20 ms.
#}
{% macro package_macros() %} {{ return(outstage) }} {% endmacro %}

{% macro api_begin_session(run) %}
    {% do outstage.send_each(outstage.session_statements(is_runner=true).begin) %}
{% endmacro %}

{% macro api_inspect_state(run) %}
    {% set found = outstage.inspect_state(run) %}
    {{ return({"found": found, "problems": found.problems, "is_current": outstage.is_current(found)}) }}
{% endmacro %}

{% macro api_create_state(run, found) %}
    {% do outstage.spare_old_summaries(run, found) %}
    {% do outstage.complete_state(run, found) %}
    {% do outstage.prepare_lease(run, found) if run.engine.needs_lease %}
{% endmacro %}

{% macro api_migrate_state(run, found) %} {% do outstage.migrate_state(run, found) %} {% endmacro %}

{% macro api_read_only_state(run, found, for_distribution) %}
    {% set written = found.tables | dictsort | selectattr("1.writer", "eq", "distribute") | map("first") | list %}
    {{ return(outstage.read_only_state(run, found, written + ["locations", "files"] if for_distribution else [])) }}
{% endmacro %}

{% macro api_try_lock(run, token, holder) %}
    {{ return(outstage.try_lock(outstage.lock_name(run), token, holder)) }}
{% endmacro %}

{% macro api_read_lease(run) %} {{ return(outstage.read_lease(run)) }} {% endmacro %}

{% macro api_claim_lease(run, token, holder, former_token) %}
    {{ return(outstage.claim_lease(run, token, holder, former_token)) }}
{% endmacro %}

{% macro api_renew_lease(run, token, session_ids) %}
    {{ return(outstage.renew_lease(run, token, session_ids)) }}
{% endmacro %}

{% macro api_cancel_queries(run, session_id) %}
    {% do outstage.send(outstage.cancel_statement(session_id)) %}
{% endmacro %}

{% macro api_release_lease(run, token) %} {% do outstage.release_lease(run, token) %} {% endmacro %}
