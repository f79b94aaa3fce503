{#
    The `rows` of a registry's model or source, with the named columns, copies and is_numeric, and `warnings` about its
    other columns. Of each list in `required`, it must have at least one. Where it `gives_clients`, a heading such as
    Client ID is refused.
#}
{% macro read_origin(origin, names, required, has_text_ids, gives_clients=true) %}
    {% set relation = outstage.origin_relation(origin) %}
    {% set described, columns, kinds = outstage.describe(relation), {}, {} %}
    {% for column in described %}
        {% do columns.update({column.name.strip() | lower: column.sql}) %}
        {% do kinds.update({column.name.strip() | lower: column.kind}) %}
    {% endfor %}
    {% if not columns %}
        {% do outstage.fail(relation ~ " does not exist or cannot be read. Build it (outstage run --build).") %}
    {% endif %}

    {% set found = described | map(attribute="name") | list %}
    {% set renamings = outstage.renamings(found, names | reject("in", columns)) %}
    {% for choices in required + ([["client_id"]] if "client_id" in renamings and gives_clients else [])
        if not choices | select("in", columns) | list %}
        {% do outstage.fail(outstage.missing_column(relation, choices, found, renamings)) %}
    {% endfor %}

    {% set limit = outstage.registry_limit() %}
    {% set rows = outstage.query("select *, {} as is_numeric from ({}) as origin_rows order by {} limit {}".format(
        outstage.literal(kinds.get("client_id") in ("integer", "number")),
        outstage.origin_rows(relation, names, columns, ["client_id"] if has_text_ids else []),
        names | join(", "),
        limit + 1,
    )) %}
    {% if rows | length > limit %}
        {% do outstage.fail(
            "{} has more than {} different rows, the most that a registry may have. List each client once, or split"
            " them among segments.".format(relation, outstage.number_text(limit))
        ) %}
    {% endif %}
    {{ return({
        "rows": rows, "relation": relation | string, "warnings": [renamings.values() | join(" ")] if renamings else []
    }) }}
{% endmacro %}

{# Each row passes through Jinja in every run. #}
{% macro registry_limit() %} {{ return(50000) }} {% endmacro %}

{# For each `wanted` column that is there under a heading such as Client ID, the sentence that mends it. #}
{% macro renamings(found, wanted) %}
    {% set headings, sentences = {}, {} %}
    {% for name in found %} {% do headings.update({outstage.letters_of(name): name}) %} {% endfor %}
    {% for name in wanted if outstage.letters_of(name) in headings %}
        {% do sentences.update({name: "Rename " ~ headings[outstage.letters_of(name)] ~ " to " ~ name ~ "."}) %}
    {% endfor %}
    {{ return(sentences) }}
{% endmacro %}

{% macro missing_column(relation, choices, found, renamings) %}
    {% set advice = renamings.values() | join(" ") or (
        "If it is a seed, save it with commas, or give it dbt's delimiter config."
        if modules.re.search("[;|\t]", found | join)
        else "If it is a seed, its first line must be the column names, with no title above."
    ) %}
    {{ return("{} needs a column named {}. It has: {}. {} {}".format(
        relation,
        choices | join(" or "),
        found | join(", ") | truncate(300),
        advice,
        "A seed keeps its old columns until: dbt seed --full-refresh",
    )) }}
{% endmacro %}
