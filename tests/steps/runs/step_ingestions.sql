{{ outstage.ingestions(ref("export_summary"), "usage") }}
