models:
  - name: outstage_load_results
    description: How each workspace table's latest load went. Building this model distributes every segment.
    columns:
      - name: run_id
        description: The run that wrote the row.
      - name: segment
        description: The segment's name.
      - name: workspace_id
        description: The workspace's ID.
      - name: schema_name
        description: The workspace's schema, as the catalog spells it.
      - name: table_name
        description: The object's name without its prefix, in lowercase.
      - name: status
        description: Success or Fail.
      - name: message
        description: Why it failed.
      - name: updated
        description: Whether the data changed since the segment's last summary.
      - name: row_count
        description: Rows that the table holds.
      - name: byte_count
        description: Logical size of the rows written.
      - name: warnings
        description: A JSON array. An object's warnings stand on its first workspace.
      - name: warning_codes
        description: A JSON array with the code of each warning; null if there is none.

  - name: outstage_workspaces
    description: The registry as last read, with retired workspaces until they are pruned.
    columns:
      - name: segment
        description: The segment's name.
      - name: workspace_id
        description: The workspace's ID.
      - name: client_id
        description: The workspace's client, if it has one.
      - name: schema_name
        description: The workspace's schema, as the catalog spells it.
        data_tests: [unique]
      - name: reader_role
        description: The role that may read the workspace.
      - name: is_retired
        description: Whether it has left the settings or the stage.
      - name: created_schema
        description: Whether Outstage created the schema, and so may drop it.
      - name: state_database
        description: The database of the state that the workspace belongs to. A copy of the state does not act on it.
      - name: state_schema
        description: That state's schema.
      - name: snowflake_share
        description: The share that may read the workspace.
      - name: display_name
        description: The customer's name, for status and the report.
      - name: parent_schema
        description: Under hierarchy, the schema_name of the workspace that also gets this one's rows.
      - name: awaits_history
        description: Whether its client is new to the segment, and may have history in another segment's snapshots.
      - name: former_segment
        description: While it awaits history, the segment that it came from with the same client.

  - name: outstage_workspace_tables
    description: Each table or view that Outstage made in a workspace.
    columns:
      - name: segment
        description: The segment's name.
      - name: workspace_id
        description: The workspace's ID.
      - name: client_id
        description: The client whose rows it may hold.
      - name: schema_name
        description: The workspace's schema, as the catalog spells it.
      - name: table_name
        description: The object's name without its prefix, in lowercase.
      - name: identifier
        description: The table's name, as the catalog spells it.
      - name: load_as
        description: table or view.
      - name: row_count
        description: Rows that are not deleted.
      - name: watermark
        description: The latest x__timestamp loaded that was not in the future.
      - name: changed_at
        description: When its data last changed.
      - name: loaded_at
        description: When a run last brought it up to date.
      - name: reader_role
        description: The role that may hold a grant on it.
      - name: is_granted
        description: Whether those grants were made.
      - name: snapshot_name
        description: The snapshot table that it reads.
      - name: fingerprint
        description: Changes when the rows do.
      - name: is_pending
        description: Whether a publish began and was not recorded as done.
      - name: has_unreported_change
        description: Whether it changed since the segment's last summary.
      - name: snowflake_share
        description: The share that may hold a grant on it.
      - name: is_tainted
        description: Whether it may still hold what was hidden, erased or lost with a descendant. The next run removes that.

  - name: outstage_objects
    description: Each segment's stage objects, and the snapshot of each.
    columns:
      - name: segment
        description: The segment's name.
      - name: table_name
        description: The object's name without its prefix, in lowercase.
      - name: identifier
        description: The table's name, as the catalog spells it.
      - name: object_name
        description: The stage object's name, in lowercase.
      - name: is_retired
        description: Whether it has left the settings or the stage.
      - name: once_had_client_id
        description: Whether it was ever seen with x__client_id.
      - name: has_client_id
        description: Whether its snapshot is split by client.
      - name: load_mode
        description: full, upsert or append.
      - name: shape_hash
        description: A hash of the fields' names and types.
      - name: snapshot_name
        description: Its current snapshot table.
      - name: snapshot_version
        description: Grows with each new shape or reset.
      - name: has_global_keys
        description: Whether its snapshot gives each key one owner.
      - name: needs_recheck
        description: Whether format 1 loaded it last, so that its next load reads the whole stage and every workspace table.

  - name: outstage_object_versions
    description: The snapshot tables that Outstage made and has not dropped. It replaces or drops no other.
    columns:
      - name: segment
        description: The segment's name.
      - name: table_name
        description: The object's name without its prefix, in lowercase.
      - name: snapshot_name
        description: The snapshot table, in lowercase.

  - name: outstage_fields
    description: Each object's published columns and their roles.
    columns:
      - name: segment
        description: The segment's name.
      - name: table_name
        description: The object's name without its prefix, in lowercase.
      - name: field_position
        description: The column's place, from 1.
      - name: field_name
        description: Its name in a workspace.
      - name: source_column
        description: Its name in the stage.
      - name: field_role
        description: key, attribute, label, fact, date, reference, or null without a prefix.
      - name: data_type
        description: Its warehouse type.
      - name: is_key
        description: Whether it is part of the key or grain.

  - name: outstage_slices
    description: Each client's part of each snapshot, registered or not.
    columns:
      - name: segment
        description: The segment's name.
      - name: table_name
        description: The object's name without its prefix, in lowercase.
      - name: client_id
        description: The client; empty for a shared object.
      - name: row_count
        description: Rows that are not deleted.
      - name: byte_count
        description: Logical size in bytes.
      - name: fingerprint
        description: Changes when the rows do.
      - name: watermark
        description: The latest x__timestamp loaded that was not in the future.

  - name: outstage_unregistered_clients
    description: Client IDs that have rows, and no workspace in any segment.
    # The types let it build in a project that enforces contracts on every model.
    columns:
      - name: segment
        data_type: varchar
        description: The segment's name.
      - name: object_name
        data_type: varchar
        description: The stage object's name, in lowercase.
      - name: client_id
        data_type: varchar
        description: The ID in x__client_id.
      - name: row_count
        data_type: bigint
        description: Rows that are not deleted.
