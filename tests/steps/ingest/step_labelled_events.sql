{{ outstage.labelled_events(ref("outstage_events"), "usage", [["customer", "elm"], ["a/b.c", "1"]]) }}
