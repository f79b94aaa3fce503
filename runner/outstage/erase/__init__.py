"""Removes rows for good: an erasure, and the pruning of what is retired."""
