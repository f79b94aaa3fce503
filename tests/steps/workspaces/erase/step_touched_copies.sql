{% set scopes = outstage.given_rows({"snapshot_name": "text", "client_id": "text"}, [["searched", "elm"]]) %}
{{ outstage.touched_copies(
    ref("step_compared_copies"), ref("input_erased_slices"), scopes, var("erased_client", none)
) }}
