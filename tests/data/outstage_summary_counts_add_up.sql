select run_id
from {{ ref("outstage", "export_summary") }}
where
    total_count <> fail_count + success_count
    or (status = 'Fail') <> (fail_count > 0)
    or (status = 'Fail') <> (message is not null)
