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
    customers:
      models: [out_usage, out_invoices, out_features]
      shared: [out_features]
      strict: true
      workspaces: {model: customers}
      workspace_summary: true
      files: {url: exports, targets: [dev]}
