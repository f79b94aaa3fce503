"""A dataset's window, and the delivery of its events to DataHub."""
