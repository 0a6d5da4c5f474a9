"""What all resources share: callers, bodies, errors, limits and paging."""
