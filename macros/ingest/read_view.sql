{# A metrics view: its `columns` by lowercase name, and `described`, the same as a relation for the rules. #}
{% macro read_view(relation) %}
    {% set columns, rows = {}, [] %}
    {% for column in outstage.describe(relation) %}
        {% do columns.update({column.name | lower: column}) %}
        {% do rows.append([column.name | lower, column.data_type, column.kind]) %}
    {% endfor %}
    {% set described = outstage.given_rows(outstage.view_column_columns(), rows) %}
    {{ return({"relation": relation | string, "columns": columns, "described": described}) }}
{% endmacro %}

{% macro view_column_columns() %}
    {{ return({"column_name": "text", "data_type": "text", "kind": "text"}) }}
{% endmacro %}

{# All that stops a dataset, whatever its rows. #}
{% macro dataset_problems(run, dataset, view) %}
    {{ return(outstage.check([
        outstage.identity_problems(run.state.datasets, run.state.events, dataset, run.settings.account_id),
        outstage.view_problems(view.described, outstage.sort_columns(dataset), view.relation),
    ])) }}
{% endmacro %}

{% macro vet_dataset(run, dataset, view) %}
    {% do outstage.fail_on(outstage.dataset_problems(run, dataset, view), "Dataset " ~ dataset.name) %}
{% endmacro %}

{% macro sort_columns(dataset) %}
    {% set names = outstage.sort_terms(dataset.order_by or "") | map(attribute="column") | list %}
    {{ return(outstage.given_values("column_name", names)) }}
{% endmacro %}

{# Views with the same columns and order_by share one verdict. #}
{% macro has_sound_columns(run, dataset, view) %}
    {% set verdicts, shape = run.done.setdefault("sound_columns", {}), (view.described, dataset.order_by) %}
    {% if shape not in verdicts %}
        {% set problems = outstage.view_problems(view.described, outstage.sort_columns(dataset), view.relation) %}
        {% do verdicts.update({shape: not outstage.has_rows(outstage.nested(problems))}) %}
    {% endif %}
    {{ return(verdicts[shape]) }}
{% endmacro %}

{# The metrics_view test: the same rules on all of a view's rows, with no settings, state or work table. #}
{% macro check_metrics_model(relation) %}
    {% set view = outstage.read_view(relation) %}
    {% set findings = outstage.check(
        [outstage.view_problems(view.described, outstage.given_values("column_name", []), view.relation)]
    ) %}
    {% if findings %} {{ return(findings) }} {% endif %}

    {% set typed = "select " ~ outstage.typed_view_columns(view.columns) ~ " from " ~ view.relation %}
    {# The view is read more than once, so a row's position is the rank of its texts, which does not change. #}
    {% set rows %}
        select *, dense_rank() over (order by {{ outstage.raw_dimension_columns() | join(", ") }}) as row_position
        from ({{ outstage.checked_rows(outstage.nested(typed)) }}) as checked_rows
        where skip_reason is null
    {% endset %}
    {% set sets = outstage.dimension_sets(outstage.nested(outstage.dimension_texts("valid_rows"))) %}
    {{ return(outstage.check(
        [outstage.dimension_problems(outstage.nested(sets), "valid_rows")], {"valid_rows": outstage.nested(rows)}
    )) }}
{% endmacro %}
