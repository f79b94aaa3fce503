{% set route = {"dataset": "usage", "destination": "hub"} %}
{{ outstage.renamed_provider(
    ref("outstage_providers"), ref("outstage_ledger"), ref("outstage_events"), route, "New Name"
) }}
