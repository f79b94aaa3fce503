{# The files that Outstage wrote, or began to, and that no manifest in use lists. #}
{% macro litter(files, locations) %}
    select files.location, files.path
    from {{ files }} as files
    inner join {{ locations }} as locations on files.location = locations.location
    group by files.location, files.path
    having not {{ outstage.any_row(outstage.is_in_use("files", "locations")) }}
{% endmacro %}
