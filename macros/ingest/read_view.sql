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

    {% set rows = outstage.nested(
        "select 0 as row_position, " ~ outstage.typed_view_columns(view.columns) ~ " from " ~ view.relation
    ) %}
    {# The rows have no positions to name the sets by, so the sets are numbered instead. #}
    {% set raw = "raw_" ~ outstage.dimension_columns() | join(", raw_") %}
    {% set distinct_texts = outstage.dimension_texts(
        outstage.rows_where(outstage.nested(outstage.checked_rows(rows)), "skip_reason is null")
    ) %}
    {% set texts = outstage.nested(
        "select row_number() over (order by " ~ raw ~ ") as set_id, " ~ raw ~ " from (" ~ distinct_texts ~ ") as texts"
    ) %}
    {{ return(
        outstage.check([outstage.dimension_problems(outstage.nested(outstage.dimension_sets(texts)))])
    ) }}
{% endmacro %}
