{# CREATE INDEX waits for every writer, even to find that the index exists. #}
{% macro postgres__outstage_create_state_table(relation, definition) %}
    {% set block %}
        begin
            if to_regclass({{ outstage.literal(relation | string) }}) is null then
                {{ outstage.create_table(relation, outstage.initial_rows(definition)) }};
                {% for column in definition.sought_by %} create index on {{ relation }} ({{ column }}); {% endfor %}
            end if;
        end
    {% endset %}
    {{ return("do " ~ outstage.literal(block)) }}
{% endmacro %}

{% macro postgres__outstage_create_work_table(table, select) %}
    {{ return("drop table if exists {0};\ncreate temporary table {0} as\n{1}\n;\nanalyze {0}".format(table, select)) }}
{% endmacro %}

{% macro postgres__outstage_indexing(table, column) %}
    {{ return(["create index on {0} ({1}); analyze {0} ({1})".format(table, column)]) }}
{% endmacro %}
