{{ outstage.file_table_results(ref("outstage_load_results"), ref("step_manifest_results"), ref("outstage_files")) }}
