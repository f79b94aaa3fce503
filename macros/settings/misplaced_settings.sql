{# The `setting` and a `message` for each one that dbt would hand to nobody. #}
{% macro misplaced_settings(settings, given) %}
    {% set found, scopes = [], outstage.project_vars() %}
    {% set of_package = scopes.get("outstage") or {} %}
    {% for key in outstage.var_names() if key not in given %}
        {% set spelled = modules.re.sub("[^a-z]+", "_", key | lower) %}
        {% for meant in [spelled, "outstage_" ~ spelled if key in of_package] if meant in settings %}
            {% do found.append({"setting": meant, "message": outstage.unknown_key("vars", key, meant, settings)}) %}
        {% endfor %}
    {% endfor %}

    {% for place, name in outstage.nested_keys("vars", scopes) if name in settings and name not in given %}
        {% set message = (
            place ~ "." ~ name ~ " is hidden from the package, since dbt keeps such vars for the project that they"
            ~ " stand under. To use it, move it directly under vars."
        ) %}
        {% do found.append({"setting": name, "message": message}) %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}

{# [place, key] for the keys of a mapping and of those within it, other than within Outstage's own settings. #}
{% macro nested_keys(place, values, depth=3) %}
    {% set keys = [] %}
    {% for key, value in values.items() %}
        {% do keys.append([place, key]) %}
        {% if depth > 1 and value is mapping and key not in ("outstage_datasets", "outstage_segments") %}
            {% do keys.extend(outstage.nested_keys(place ~ "." ~ key, value, depth - 1)) %}
        {% endif %}
    {% endfor %}
    {{ return(keys) }}
{% endmacro %}
