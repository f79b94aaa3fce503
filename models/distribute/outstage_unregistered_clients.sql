{{ config(materialized="view", schema=var("outstage_schema", none)) }}

{{ outstage.unregistered_clients(
    ref("outstage", "outstage_slices"),
    ref("outstage", "outstage_objects"),
    ref("outstage", "outstage_workspaces"),
) }}
