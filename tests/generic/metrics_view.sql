{# Fails if Outstage would refuse the model as a dataset's view. Skipped and duplicate rows pass. #}
{% test metrics_view(model) %}
    {{ outstage.problem_rows(
        outstage.check_metrics_model(outstage.tested_relation(model)) if outstage.is_testing() else []
    ) }}
{% endtest %}
