{# A route is a dataset and where it goes: the key of the ledger. #}
{% macro route_of(run, name) %}
    {{ return({"dataset": name, "destination": run.settings.datasets[name].deliver.destination}) }}
{% endmacro %}

{% macro provider_of(run, name) %} {{ return(run.settings.datasets[name].deliver.provider or name) }} {% endmacro %}

{% macro datasets_bound_for(run, destination) %}
    {% set delivering = run.settings.datasets.values() | selectattr("deliver") %}
    {{ return(delivering | selectattr("deliver.destination", "eq", destination) | list) }}
{% endmacro %}

{# The names of the other datasets that deliver to the route's destination. #}
{% macro neighbours_of(run, route) %}
    {% set names = outstage.datasets_bound_for(run, route.destination) | map(attribute="name") %}
    {{ return(names | reject("eq", route.dataset) | list) }}
{% endmacro %}

{#
    A condition on the replies: those that this route keeps tidy. Beside its own, those are the rows of datasets that no
    longer deliver there, as after a rename.
#}
{% macro tended_by(run, route) %}
    {% set is_neighbours = outstage.is_in("dataset", outstage.neighbours_of(run, route)) %}
    {{ return(outstage.matching({"destination": route.destination}) ~ " and not " ~ is_neighbours) }}
{% endmacro %}

{# Those whose deletes it sends: the same, unless several tokens leave in doubt whose they were. #}
{% macro carried_by(run, route) %}
    {% set tokens = outstage.datasets_bound_for(run, route.destination) | map(attribute="deliver.token_env") %}
    {% if tokens | unique(case_sensitive=true) | list | length > 1 %} {{ return(outstage.matching(route)) }} {% endif %}
    {{ return(outstage.tended_by(run, route)) }}
{% endmacro %}

{% macro delivery_problems(run, name) %}
    {% set state, route = run.state, outstage.route_of(run, name) %}
    {{ return(outstage.check([
        outstage.renamed_provider(state.providers, state.ledger, state.events, route, outstage.provider_of(run, name))
    ])) }}
{% endmacro %}
