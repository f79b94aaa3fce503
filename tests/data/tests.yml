data_tests:
  - name: outstage_workspaces_match_their_slices
    description: Reads every live workspace table, and fails if one is missing or differs from its client's slice of the snapshot.
  - name: outstage_summary_counts_add_up
    description: Fails if a summary row's counts, status and message disagree.
