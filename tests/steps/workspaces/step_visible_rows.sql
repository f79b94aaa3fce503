{{ outstage.visible_rows(ref("input_snapshot"), ["id"], ["elm", "oak"]) }}
