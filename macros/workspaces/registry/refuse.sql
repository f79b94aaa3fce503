{#
    Takes the faulty entries out of the registries as they were read, so that one bad row stops only itself. `rules`
    are those that found these `codes`. Returns each segment's stops, unless it has no sound entry.
#}
{% macro refuse_entries(run, standing, rules, codes) %}
    {% set faults = outstage.rows_where(
        "(select * from (" ~ rules | join(") as rule union all select * from (") ~ ") as rule)",
        outstage.is_in("code", codes),
    ) %}
    {% set rows = outstage.query(outstage.with_inputs(
        "select * from (" ~ outstage.refused_entries("x__registry", faults) ~ ") as refused", {"x__registry": standing}
    )) %}
    {% set verdicts, stops, findings = {}, {}, {} %}
    {% for row in rows %}
        {% do verdicts.update({(row.segment, row.entry): row}) %}
        {% if row.code %}
            {% set key = (row.segment, row.code, row.facts) %}
            {% if key not in findings %}
                {% do findings.update({key: outstage.found(row.code, row.segment, **fromjson(row.facts))}) %}
            {% endif %}
            {% do stops.setdefault(row.segment, []).append(dict(
                findings[key],
                workspace_id=modules.re.sub("[^A-Za-z0-9_]", "_", row.workspace_id)[:255] or "_",
                schema_name=row.schema_name if row.is_kept else "(entry {})".format(row.entry),
                table_name="registry",
            )) %}
        {% endif %}
    {% endfor %}

    {% set read, kept = outstage.read_registries(run), {"entries": [], "places": []} %}
    {% for kind, rows in kept.items() %}
        {% for row in read[kind] %}
            {% set verdict = verdicts.get((row["segment"], row["entry"])) %}
            {% if not verdict or verdict.is_kept %}
                {% do rows.append(dict(row, given_parent=none) if verdict and not verdict.keeps_parent else row) %}
            {% endif %}
        {% endfor %}
    {% endfor %}
    {% do read.update(kept) %} {% do run.work_tables.pop("registry", none) %}
    {{ return(stops) }}
{% endmacro %}
