"""What a device needs to play solo games by itself: their logs, and proven deals to come."""
