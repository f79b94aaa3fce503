{# stage_fields without the columns that `hide` names. A key or control column stays, for hide_problems to refuse. #}
{% macro unhidden_fields(stage_fields, hidden) %}
    select
        fields.* exclude (field_position),
        count(fields.field_name) over (
            partition by fields.object_name
            order by fields.column_position
            rows between unbounded preceding and current row
        ) as field_position
    from {{ stage_fields }} as fields
    left join
        {{ hidden }} as hidden
        on {{ outstage.is_named_in_hide("fields", "hidden") }}
        and fields.field_name is not null
        and not fields.is_key
    where hidden.object_name is null
{% endmacro %}

{# A column is named as in the stage or as in a workspace, in any letter case. #}
{% macro is_named_in_hide(field, hidden) -%}
    {{ field }}.object_name = {{ hidden }}.object_name
    and lower({{ hidden }}.hidden_name) in (lower({{ field }}.stage_name), lower({{ field }}.field_name))
{%- endmacro %}
