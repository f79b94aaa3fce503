{{ outstage.empty_select(outstage.registry_columns().entries) }}
