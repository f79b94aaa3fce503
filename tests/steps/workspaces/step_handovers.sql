{% set places = outstage.places(ref("outstage_workspaces")) %}
{% set descendants = outstage.given_rows({"schema_name": "text", "client_id": "text"}, [["top", "oak"], ["top", "ash"]]) %}
{{ outstage.handovers(ref("step_wanted_tables"), ref("outstage_workspaces"), places, descendants, ref("outstage_holds"), "shops") }}
