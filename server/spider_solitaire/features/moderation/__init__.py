"""Moderation: players report, and whoever has the admin token acts."""
