{#
    A message as SQL, written as one sentence: say("the ID {client_id} is used twice."). A name in braces is a column,
    or an argument that holds SQL. The sentence is always ours: a user's text enters only through a name.
#}
{% macro say(sentence) %}
    {% set pieces = [] %}
    {% for piece in modules.re.split("\\{([\\w.]+)\\}", sentence) %}
        {% if loop.index is even %} {% do pieces.append("cast(" ~ kwargs.get(piece, piece) ~ " as varchar)") %}
        {% elif piece %} {% do pieces.append(outstage.literal(piece)) %}
        {% endif %}
    {% endfor %}
    {{ return(pieces | join(" || ")) }}
{% endmacro %}

{# 1234567 as 1,234,567. #}
{% macro with_commas(number) -%}
    ltrim(
        reverse(
            {{ outstage.replace_matches(
                "reverse(cast(cast(" ~ number ~ " as bigint) as varchar))", "([0-9]{3})", "\\1,"
            ) }}
        ),
        ','
    )
{%- endmacro %}

{# Such as 1 row, or 1,200 rows. #}
{% macro counted(number, noun) -%}
    {{ outstage.with_commas(number) }} || case when {{ number }} = 1 then ' {{ noun }}' else ' {{ noun }}s' end
{%- endmacro %}

{% macro shortened(text, limit=60) -%}
    case when length({{ text }}) > {{ limit }} then left({{ text }}, {{ limit - 3 }}) || '...' else {{ text }} end
{%- endmacro %}

{# A terminal would obey control characters in a user's ID. A line break becomes a space, and the others a "?". #}
{% macro printable(text) %}
    {% set one_line = "replace(" ~ outstage.exact_text(text) ~ ", chr(10), ' ')" %}
    {{ return(outstage.replace_matches(one_line, "[[:cntrl:]\u0080-\u009f]", "?")) }}
{% endmacro %}

{# The same for a message that Jinja holds, which may have several lines. #}
{% macro plain_text(text) %}
    {{ return(modules.re.sub("[\\x00-\\x08\\x0b-\\x1f\\x7f-\\x9f]", "?", text | string)) }}
{% endmacro %}

{# For each topic of `items` (topic, item): item_count, and first_few, such as "a, b, c, d, e and 12 more". #}
{% macro first_few(items) %}
    select
        topic,
        count(*) as item_count,
        {{ outstage.joined_text("case when place <= 5 then item end", ", ", "place") }} || case
            when count(*) > 5 then ' and ' || {{ outstage.with_commas("count(*) - 5") }} || ' more' else ''
        end as first_few
    from
        (
            select topic, item, row_number() over (partition by topic order by item) as place from {{ items }} as items
        ) as placed
    group by topic
{% endmacro %}

{#
    Several rules as one select. `rules` is {topic: select}, and each row of a rule is a finding: code, subject,
    message.
#}
{% macro findings(rules) %}
    {% for topic, rule in rules.items() %}
        select '{{ topic }}' as topic, code, subject, {{ outstage.printable("message") }} as message
        from ({{ rule }}) as {{ topic }}_findings {{ "union all" if not loop.last }}
    {% endfor %}
{% endmacro %}

{% macro time_text(moment) %} {{ return(moment.isoformat() ~ "Z") }} {% endmacro %}

{#
    One finding as its sentence, and several as a list. A code with more than three is its first and a count. The
    runner's problem_list, in output.py, writes the same.
#}
{% macro problem_list(findings) %}
    {% if findings | length < 2 %} {{ return(findings | join(attribute="message")) }} {% endif %}
    {% set kinds, lines = {}, [] %}
    {% for finding in findings %}
        {% do kinds.setdefault(finding.get("code") or loop.index, []).append(finding.message) %}
    {% endfor %}
    {% for messages in kinds.values() %}
        {% set first_and_count = "{} ({:,} more of this kind)".format(messages[0], messages | length - 1) %}
        {% for line in ([first_and_count] if messages | length > 3 else messages) %}
            {% do lines.append("- " ~ line.replace("\n", "\n  ")) %}
        {% endfor %}
    {% endfor %}
    {# A stored message is cut at 4,000 characters. #}
    {% set shown = lines[:20] + (["The others are not shown."] if lines[20:] else []) %}
    {{ return("{:,} problems:\n".format(findings | length) ~ shown | join("\n")) }}
{% endmacro %}

{#
    The settings' problems as findings. Each starts with its place, so two are of a kind if their first three words
    differ only in an export's name or a list's index, as in "outstage_segments.s.workspaces[7].client_id must be".
#}
{% macro setting_findings(problems) %}
    {% set findings = [] %}
    {% for problem in problems %}
        {% set general = modules.re.sub("^(outstage_\\w+)\\.[^.:]+?(?=[.:]| must )|\\[[0-9]+\\]", "\\1", problem) %}
        {% do findings.append({"code": general.split()[:3] | join(" "), "subject": "settings", "message": problem}) %}
    {% endfor %}
    {{ return(findings) }}
{% endmacro %}
