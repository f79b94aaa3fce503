"""One command's runs: the session, the lease, the calls of the macros and the summary rows."""
