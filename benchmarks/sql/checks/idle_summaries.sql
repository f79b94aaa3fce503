select
    count(*), count_if(status = 'Success'), count_if(list_contains(json_extract_string(files, '$[*].updated'), 'true'))
from export_summary
where start_at = '{{ now }}'
