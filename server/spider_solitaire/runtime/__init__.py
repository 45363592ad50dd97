"""What every service uses: background jobs, leases, limits, ids, cursors and the time."""
