select status, to_json(files) from bench.export_summary where start_at = '{{ now }}'
