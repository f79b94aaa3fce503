{% macro duckdb__outstage_slices_for_files(snapshot, slices) %}
    {% set selects = {} %}
    {% for number, id in outstage.fetch("select distinct slice_number, slice_id from " ~ slices ~ " as slices").rows %}
        {% do selects.update({number: outstage.visible_rows(snapshot, id)}) %}
    {% endfor %}
    {{ return({"selects": selects}) }}
{% endmacro %}
