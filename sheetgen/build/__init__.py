"""Plan, cache and workers. The only code that writes files."""
