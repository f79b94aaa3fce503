{% set texts = ref("step_dimension_texts") %}
{{ outstage.labelled_texts(
    texts, outstage.nested(outstage.dimension_sets(texts)), [["customer", 'é"'], ["n", "1.50"]]
) }}
