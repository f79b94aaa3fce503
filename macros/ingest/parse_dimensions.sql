{#
    Parses dimension texts into a work table. DuckDB holds a dozen copies of 2,048 texts at a time, and cannot spill
    them. So if there may be many wide texts, those go in batches.
#}
{% macro store_sets(run, name, texts, columns=none, may_be_wide=true) %}
    {% if not (may_be_wide and run.engine.memory_schema) %}
        {{ return(outstage.store(run, name, outstage.dimension_sets(texts, columns))) }}
    {% endif %}
    {% set narrow = outstage.rows_where(texts, outstage.wide_bytes() ~ " = 0") %}
    {% set sets = outstage.store(run, name, outstage.dimension_sets(narrow, columns)) %}
    {% for batch in outstage.query(outstage.wide_batches(texts, outstage.batch_bytes())) %}
        {% set in_batch = "set_id between {first_id} and {last_id} and ".format(**batch) %}
        {% set wide = outstage.rows_where(texts, in_batch ~ outstage.wide_bytes() ~ " > 0") %}
        {% do outstage.send("insert into " ~ sets ~ " " ~ outstage.dimension_sets(wide, columns)) %}
    {% endfor %}
    {{ return(sets) }}
{% endmacro %}

{% macro batch_bytes() %} {{ return(1000000) }} {% endmacro %}

{# The size of a row's dimension texts, or 0 if that is within 4 KB. #}
{% macro wide_bytes() %}
    {% set sizes = [] %}
    {% for column in outstage.raw_dimension_columns() %}
        {% do sizes.append(outstage.byte_length(column)) %}
    {% endfor %}
    {{ return("case when {0} > 4096 then {0} else 0 end".format(sizes | join(" + "))) }}
{% endmacro %}
