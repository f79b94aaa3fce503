# The public macros. All others are internal and may change.
macros:
  - name: dimension
    description: SQL for one dimension of a row of outstage_events, as text; null when the event lacks it.
    arguments:
      - name: key
        type: string
        description: The dimension's key. Label keys are case-sensitive.
      - name: column
        type: string
        description: labels (the default), project_labels, system_labels or fixed_dimensions.
      - name: alias
        type: optional[string]
        description: The events table's alias in the query.

  - name: grant_metrics_reader
    description: Prints, and with apply also runs, the least grants that let a Snowflake role query a metrics view.
    arguments:
      - name: role
        type: string
        description: The role that reads the view.
      - name: dataset
        type: optional[string]
        description: The dataset whose view it is.
      - name: relation
        type: optional[string]
        description: The view as database.schema.view. With neither this nor dataset, DOIT_DATAHUB.PUBLIC.DATAHUB_METRICS.
      - name: warehouse
        type: optional[string]
        description: The warehouse that the role queries with. By default the target's.
      - name: apply
        type: bool
        description: Whether to run the grants. By default they are only printed.

  - name: prune
    description: Drops retired workspaces, objects and tables without asking. It leaves their files to the runner.
    arguments:
      - name: workspace
        type: optional[string]
        description: Only this retired workspace. No object is dropped.

  - name: detach_state
    description: For a copy of the state. Makes it forget the original's workspaces and delivery ledger.

  - name: adopt_state
    description: For state that was moved and looks like a copy. Stamps it as belonging here, with its workspaces.

  - name: rebuild_state
    description: Creates lost state tables again, from what the other tables can tell.

  # dbt 1.12 warns about any `arguments` on a generic test, so these name theirs in the description.
  - name: test_metrics_view
    description: A generic test that fails if Outstage would refuse the model as a dataset's view.

  - name: test_output_stage
    description: >
      A generic test that fails if Outstage would refuse the model as a stage object, or would send it to everyone by
      mistake. It takes `grain`, a list of columns as in the segment's settings, `shared`, true if the model is
      meant to have no x__client_id, and the segment's `client_column`.
