{{ outstage.quoting_summaries(ref("export_summary"), "usage", [["customer", "elm"], ["plan", "400"]]) }}
