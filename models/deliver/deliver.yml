models:
  - name: outstage_ledger
    description: The version of each event that DataHub acknowledged.
    columns:
      - name: destination
        description: The API's URL, and the tenant if one is set.
      - name: dataset
        description: The dataset's name.
      - name: event_id
        description: The event's ID.
      - name: event_run_id
        description: The run that wrote the acknowledged version; null after a resend is asked for, or if no reply came.
      - name: acknowledged_at
        description: When the reply was recorded.

  - name: outstage_providers
    description: The name under which DataHub holds each dataset's events.
    columns:
      - name: destination
        description: The API's URL, and the tenant if one is set.
      - name: dataset
        description: The dataset's name.
      - name: provider
        description: Its name at DataHub.
      - name: unanswered_at
        description: When DataHub may last have stored events that the ledger lacks; null if it has answered for all.

  - name: outstage_rejected_events
    description: Events that DataHub rejected, set aside until they change or are resent.
    columns:
      - name: destination
        description: The API's URL, and the tenant if one is set.
      - name: dataset
        description: The dataset's name.
      - name: event_id
        description: The event's ID.
      - name: event_run_id
        description: The run that wrote this version of the event.
      - name: reason
        description: The API's reply.
      - name: rejected_at
        description: When the run that sent it began.
