name: saas_demo
version: "1.0.0"
profile: saas_demo

flags:
  send_anonymous_usage_stats: false

vars:
  outstage_schema: outstage
  outstage_datasets:
    api_usage:
      model: api_usage_metrics
      order_by: loaded_at desc
  outstage_segments:
    # A plan is a segment. Both read the same models.
    paid:
      models: [out_usage, out_invoices, out_features]
      shared: [out_features]
      workspaces: {model: paid_tenants}
      client_ids: text # UUIDs
      hierarchy: true # A reseller also gets the rows of the tenants that name it in parent_workspace_id.
      stage_holds: all # A row that leaves out_invoices leaves the workspaces too.
      workspace_summary: true
      files: {url: exports, targets: [dev]}
    free:
      models: [out_usage, out_features]
      shared: [out_features]
      workspaces: {model: free_tenants}
      client_ids: text
      hide: {out_usage: [f__cost_usd]}
      files: {url: exports, targets: [dev]}
