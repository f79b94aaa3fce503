{# A name's letters and digits in lowercase: Client ID, client-id and CLIENT_ID are all clientid. #}
{% macro letters_of(name) %} {{ return(modules.re.sub("[^a-z0-9]", "", name | lower)) }} {% endmacro %}

{# From 0 to 1: the share of letter pairs that two names have in common. #}
{% macro likeness(left, right) %}
    {% set pairs = [] %}
    {% for name in [left, right] %} {% do pairs.append(set(modules.re.findall("(?=(..))", name))) %} {% endfor %}
    {{ return(2 * pairs[0].intersection(pairs[1]) | length / ((pairs[0] | length + pairs[1] | length) or 1)) }}
{% endmacro %}

{# Two names have one of these in common if a letter is missing, added, wrong or swapped with the next. #}
{% macro slips_of(name) %}
    {% set slips = [name] %}
    {% for place in range(name[:100] | length) %} {% do slips.append(name[:place] ~ name[place + 1 :]) %} {% endfor %}
    {{ return(set(slips)) }}
{% endmacro %}

{# The candidate that `name` is probably a slip or a shortening of; none if there is no such. #}
{% macro nearest(name, candidates) %}
    {% set given, scored = outstage.letters_of(name), [] %}
    {% for candidate in candidates %}
        {% set meant = outstage.letters_of(candidate) %}
        {% set likeness = outstage.likeness(given, meant) %}
        {% if likeness >= 0.75
            or (given | length > 3 and given in meant)
            or outstage.slips_of(given).intersection(outstage.slips_of(meant)) %}
            {% do scored.append([likeness, candidate]) %}
        {% endif %}
    {% endfor %}
    {{ return((scored | sort(attribute="0", reverse=true))[0][1] if scored else none) }}
{% endmacro %}

{# The same as an SQL condition on two lowercase names. #}
{% macro is_near(given, meant) -%}
    (
        {{ outstage.edit_distance(given, meant) }} <= greatest(2, length({{ meant }}) / 4)
        or (length({{ given }}) > 3 and {{ outstage.contains(meant, given) }})
    )
{%- endmacro %}
