"""Copies of workspaces' tables outside the warehouse, and the sinks that hold them."""
