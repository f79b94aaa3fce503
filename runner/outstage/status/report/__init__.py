"""The HTML page of run history."""
