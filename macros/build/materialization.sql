{# Never replaces its table, so state survives --full-refresh, and is never transient on Snowflake. #}
{% materialization outstage_state, default %}
    {% set relation = this.incorporate(type="table") %}
    {% set job = model.config.meta.get("outstage_job") %}

    {# An empty table must not take the place of a lost one. Where outstage_meta is built, it has checked for all. #}
    {% set existing = load_cached_relation(this) %}
    {% set is_checked = (
        model.name != "outstage_meta" and outstage.own_node("outstage_meta").unique_id in selected_resources
    ) %}
    {% if not is_checked and not (existing and existing.is_table) %}
        {% do outstage.sound_state(outstage.dbt_run()) %}
    {% endif %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks, inside_transaction=true) }}
    {% call statement("main") %}
        {{ outstage.create_state_table(relation, model.config.meta.outstage_state) }}
    {% endcall %}

    {% if job %}
        {# A job opens its own transactions; the hooks after it expect dbt's. #}
        {% do adapter.commit() %}
        {% do outstage[job](outstage.dbt_run()) %}
        {% call statement("reopen") %} select 1 {% endcall %}
    {% endif %}

    {{ run_hooks(post_hooks, inside_transaction=true) }}
    {% do apply_grants(relation, config.get("grants"), should_revoke=true) %}
    {% do persist_docs(relation, model) %}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}
    {{ return({"relations": [relation]}) }}
{% endmaterialization %}
