{#
    A finding is a code, a subject, perhaps a client, and named facts. Rules find them and catalogue.sql has their
    words.

    This is a rule's select list. All but the code are SQL, the facts too. A finding with a `client_id` stops that
    client's slice alone. Findings that differ only in their `item` are told as one, with {items} and {item_count}.
#}
{% macro finding(code, subject, client_id="null", item="null") -%}
    '{{ code }}' as code,
    {% for name, text in [
        ["subject", subject],
        ["client_id", client_id],
        ["item", item],
        ["facts", outstage.json_text(outstage.json_object(kwargs)) if kwargs else "'{}'"],
    ] %}
        {{ outstage.exact_text(text) }} as {{ name }}{{ "," if not loop.last }}
    {% endfor %}
{%- endmacro %}

{#
    Runs a list of rules as one statement, and returns their findings in a steady order. `inputs` are relations by name.
#}
{% macro check(rules, inputs={}) %}
    {% set select %}
        select
            code,
            subject,
            client_id,
            facts,
            count(item) as item_count,
            {{ outstage.joined_text("case when place <= 5 then item end", ", ", "place") }} as items
        from (
            select *, row_number() over (partition by code, subject, facts order by item) as place
            from (select * from ({{ rules | join(") as rule union select * from (") }}) as rule) as found
        ) as placed
        group by code, subject, client_id, facts
        order by subject, code, facts, client_id
    {% endset %}
    {% set findings = [] %}
    {% for code, subject, client_id, facts, count, items in outstage.fetch(outstage.with_inputs(select, inputs)).rows %}
        {% set listed = items and items ~ (" and " ~ outstage.number_text(count - 5) ~ " more" if count > 5 else "") %}
        {% do findings.append(
            outstage.found(code, subject, client_id=client_id, item_count=count, items=listed, **fromjson(facts))
        ) %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}

{# A finding as Jinja and the runner hold it: its facts, with its code, subject, severity and message. #}
{% macro found(code, subject) %}
    {% set entry, facts, sentences = outstage.catalogue()[code], dict(kwargs, subject=subject), [] %}
    {% for sentence in entry[1:] %}
        {% set pieces = [] %}
        {% for text, name, form in modules.re.split("\\{(\\w+)(?::(\\w[\\w ]*))?\\}", sentence) | batch(3, "") %}
            {% do pieces.extend([text, outstage.in_words(facts.get(name), form) if name else ""]) %}
        {% endfor %}
        {% do sentences.append(pieces | join) if none not in pieces %}
    {% endfor %}
    {{ return(dict(facts, code=code, severity=entry[0], message=sentences | join(" "))) }}
{% endmacro %}

{# A fact in one of the catalogue's forms. A terminal would obey control characters in a user's text. #}
{% macro in_words(fact, form) %}
    {% if fact is none %} {{ return(none) }}
    {% elif fact is number %} {{ return(outstage.number_text(fact | int) ~ (" " ~ form ~ ("s" if fact != 1) if form)) }}
    {% elif form == "error" %} {{ return(outstage.plain_text(fact)) }}
    {% endif %}
    {% set text = outstage.plain_text(fact.replace("\n", " ").replace("\t", "?")) %}
    {% set short = text if text | length <= 80 else text[:77] ~ "..." %}
    {% if form == "id" %} {{ return("'" ~ short ~ "'") }} {% endif %}
    {{ return("[" ~ modules.re.sub('[]"\\\\]', "?", short) ~ "]" if form == "key" else text) }}
{% endmacro %}

{% macro plain_text(text) %}
    {{ return(modules.re.sub("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]", "?", text | string)) }}
{% endmacro %}

{% macro time_text(moment) %} {{ return(moment.isoformat() ~ "Z") }} {% endmacro %}

{% macro problems_among(findings) %}
    {{ return(findings | rejectattr("severity", "eq", "warning") | list) }}
{% endmacro %}

{% macro warnings_among(findings) %}
    {{ return(findings | selectattr("severity", "eq", "warning") | list) }}
{% endmacro %}

{# The findings, where those with one of these codes only warn. #}
{% macro waived(findings, codes) %}
    {% set lenient = [] %}
    {% for each in findings %}
        {% do lenient.append(dict(each, severity="warning") if each.code in codes else each) %}
    {% endfor %}
    {{ return(lenient) }}
{% endmacro %}

{# The findings after --accept, which lasts for one command. A hold that stays says how `command` would pass it. #}
{% macro after_accepting(run, findings, name, command) %}
    {% set judged = [] %}
    {% for each in findings %}
        {% set advice = outstage.accepting_advice(run, each.code, name, command) if each.severity == "hold" %}
        {% if each.severity != "hold" %} {% do judged.append(each) %}
        {% elif outstage.is_accepted(run, name) %} {% do judged.append(dict(each, severity="warning")) %}
        {% else %} {% do judged.append(dict(each, message=each.message ~ advice)) %}
        {% endif %}
    {% endfor %}
    {{ return(judged) }}
{% endmacro %}

{% macro is_accepted(run, name) %} {{ return(outstage.folded(name) in run.settings.accepted) }} {% endmacro %}

{% macro accepting_advice(run, code, name, command) %}
    {% set is_plain = modules.re.fullmatch("[A-Za-z_][\\w-]*", name) and fromyaml(name) == name %}
    {% set in_shell = name if is_plain else "'" ~ name.replace("'", "'\\''") ~ "'" %}
    {% set in_yaml = name if is_plain else tojson(name).replace("'", "'\\''") %}
    {# dbt build would run the failing test again. #}
    {% set for_dbt = (
        " , or dbt " ~ ("run" if code == "failed_test" else "build") ~ " --vars '{outstage_accept: [" ~ in_yaml ~ "]}'"
    ) %}
    {{ return("{} If that is meant, let it through once: {} --accept {}{}".format(
        "" if code == "handover" else " Nothing was changed.", command, in_shell, "" if run.catch else for_dbt
    )) }}
{% endmacro %}
