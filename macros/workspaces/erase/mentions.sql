{#
    Where a client's ID stands in the messages of past runs: [table, {column: its SQL without the ID}, a condition on
    the rows that have it]. The catalogue puts every ID in quotes. Messages of formats 1 and 2 had some bare, so those
    count after their phrases, where an ID such as 1 spoils no number.
#}
{% macro client_mentions(run, client_id) %}
    {% set spellings = [] %}
    {% for id in [client_id, client_id[:57] ~ "...", client_id[:77] ~ "..."] %}
        {% do spellings.extend([id, tojson(id)[1:-1], id.replace("\\", "\\\\").replace('"', '\\"')]) %}
    {% endfor %}
    {% set escaped = [] %}
    {% for id in spellings | unique(case_sensitive=true) %}
        {% do escaped.append(modules.re.sub("([][\\\\.^$|?*+(){}])", "\\\\\\1", id)) %}
    {% endfor %}
    {% set before = "'|such as |client ID |has the client ID [^.]*, |the client |so its " %}
    {% set after = "[.] |[.]$|[.]\"|, |'| belongs| can| and " %}
    {% set pattern = "(" ~ before ~ ")(" ~ escaped | join("|") ~ ")(" ~ after ~ ")" %}
    {{ return(outstage.mentions(run, pattern, "\\1[erased]\\3")) }}
{% endmacro %}

{# The same for the keys that messages quote. Nothing tells whose they are any more, so every erasure takes them all. #}
{% macro key_mentions(run) %}
    {# A message may be cut within a key, so the match also ends where a JSON string does. #}
    {{ return(outstage.mentions(run, '(the key \\[)([^]"\\\\]|\\\\.)*', "\\1erased")) }}
{% endmacro %}

{% macro mentions(run, pattern, replacement) %}
    {% set mentions = [] %}
    {% for table, texts in [
        [run.state.load_results, {"message": "message", "warnings": "warnings"}],
        [run.state.export_summary, {"message": "message", "files": outstage.json_text("files")}],
    ] %}
        {% set columns, differences = {}, [] %}
        {% for column, text in texts.items() %}
            {% set scrubbed = outstage.replace_matches(text, pattern, replacement) %}
            {% do columns.update(
                {column: outstage.typed(outstage.parsed_json(scrubbed), "array") if column == "files" else scrubbed}
            ) %}
            {% do differences.append(scrubbed ~ " <> " ~ text) %}
        {% endfor %}
        {% do mentions.append([table, columns, differences | join(" or ")]) %}
    {% endfor %}
    {{ return(mentions) }}
{% endmacro %}

{# The statements that take a client's ID out of the diagnostic tables. #}
{% macro forget_client(run, client_id) %}
    {% set id = outstage.literal(client_id) %}
    {{ return(
        [outstage.delete_where(run.state.workspace_summaries, "owner = schema_name || '/' || " ~ id)]
        + outstage.forget_handovers(run, client_id) + outstage.forget_mentions(outstage.client_mentions(run, client_id))
    ) }}
{% endmacro %}

{% macro forget_mentions(mentions) %}
    {% set statements = [] %}
    {% for table, columns, condition in mentions %}
        {% do statements.append(
            "update " ~ table ~ " set " ~ columns.items() | map("join", " = ") | join(", ") ~ " where " ~ condition
        ) %}
    {% endfor %}
    {{ return(statements) }}
{% endmacro %}
