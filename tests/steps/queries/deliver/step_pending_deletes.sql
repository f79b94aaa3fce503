{% set on_route = outstage.matching({"dataset": "usage", "destination": "hub"}) %}
{{ outstage.pending_deletes(
    outstage.rows_where(ref("outstage_ledger"), on_route), ref("outstage_events"), ref("outstage_providers")
) }}
