{# Fails if the column has more than one value, nulls aside, as a cost's currency must not. #}
{% test single_value(model, column_name) %}
    with
        found as (select distinct {{ column_name }} as found_value from {{ model }} where {{ column_name }} is not null)

    select found_value
    from found
    where (select count(*) from found) > 1
{% endtest %}
