"""Takes rows away on request: an erasure, a withdrawal, and the pruning of what is retired."""
