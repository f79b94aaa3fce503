models:
  - name: focus_metrics
    description: The billed cost of a FOCUS export, as a metrics view.
    columns:
      - name: billing_currency
        description: DataHub adds costs up as they are, so convert or filter an export that has several currencies.
        data_tests: [outstage.single_value]
