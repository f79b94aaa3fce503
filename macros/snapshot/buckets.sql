{#
    How a scan of a snapshot skips other clients' rows. An engine keeps only the first bytes of each block's least and
    greatest text, which says nothing when IDs share a prefix. So where IDs are long, a snapshot has a last column
    x__bucket, a short hash of the client ID, and is sorted by that. Its name says so, and a table never gains or loses
    the column. A bucket only narrows a scan: x__client_id decides whose a row is.
#}
{% macro is_bucketed(snapshot) %}
    {{ return(modules.re.search('(?i)_bucketed_v[0-9]+"?$', snapshot | string) is not none) }}
{% endmacro %}

{# What the name of an object's next snapshot has before its version. #}
{% macro bucket_mark(object) %}
    {{ return("_bucketed" if object.has_long_ids or outstage.is_bucketed(object.snapshot_name) else "") }}
{% endmacro %}

{% macro bucket_columns(snapshot) %}
    {{ return(["x__bucket"] if outstage.is_bucketed(snapshot) else []) }}
{% endmacro %}

{# The published ones among a snapshot's described columns. #}
{% macro fields_among(columns) %}
    {% set end = -1 if columns[-1].name | lower == "x__bucket" else none %}
    {{ return(columns[outstage.control_columns() | length : end]) }}
{% endmacro %}

{# A snapshot as a relation in the shape of stage_rows. #}
{% macro without_bucket(snapshot) %}
    {{ return("(select * exclude (x__bucket) from " ~ snapshot ~ ")" if outstage.is_bucketed(snapshot) else snapshot) }}
{% endmacro %}

{# A select of `rows` in the shape and order in which this snapshot stores them. #}
{% macro as_stored(snapshot, rows) %}
    {% if outstage.is_bucketed(snapshot) %}
        select *, left(md5(x__client_id), 8) as x__bucket from {{ rows }} as unsorted order by x__bucket
    {% else %} select * from {{ rows }} as unsorted order by x__client_id
    {% endif %}
{% endmacro %}

{# Text to follow a condition that admits only these clients. Too many would skip nothing. #}
{% macro and_in_buckets(snapshot, client_ids) %}
    {% if client_ids | length > 200 or not outstage.is_bucketed(snapshot) %} {{ return("") }} {% endif %}
    {% set buckets = [] %}
    {% for id in client_ids %} {% do buckets.append(local_md5(id)[:8]) %} {% endfor %}
    {{ return(" and x__bucket in ('" ~ buckets | join("', '") ~ "')") }}
{% endmacro %}
