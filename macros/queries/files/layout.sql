{% macro manifest_name() %} {{ return("manifest.json") }} {% endmacro %}

{# A row of outstage_files is one table's entry in one manifest. A file that no manifest lists yet has only its path. #}
{% macro file_columns() %}
    {{ return({
        "location": "text",
        "manifest_sha256": "text",
        "table_name": "text",
        "path": "text",
        "file_format": "text",
        "escapes_formulas": "boolean",
        "is_shared": "boolean",
        "fingerprint": "text",
        "row_count": "integer",
        "changed_at": "timestamp",
        "column_types": "text",
        "byte_count": "integer",
        "sha256": "text",
        "has_unreported_change": "boolean",
        "is_tainted": "boolean",
    }) }}
{% endmacro %}

{# Each workspace's location as the runner has resolved it, or the `problem` with it. #}
{% macro place_columns() %}
    {{ return(
        {"segment": "text", "workspace_id": "text", "location": "text", "file_format": "text", "problem": "text"}
    ) }}
{% endmacro %}

{# A condition on a row of outstage_locations: Outstage may have written there. #}
{% macro has_files(alias) -%}
    (coalesce({{ alias }}.manifest_sha256, {{ alias }}.previous_sha256, {{ alias }}.claimed_by) is not null)
{%- endmacro %}

{# A condition: these rows of outstage_files and outstage_locations are a manifest that a reader may be following. #}
{% macro is_in_use(file, location) -%}
    coalesce(
        {{ file }}.manifest_sha256
        in ({{ location }}.manifest_sha256, {{ location }}.previous_sha256, {{ location }}.claimed_sha256),
        false
    )
{%- endmacro %}
