"""The daily deal: one secret, proven deal for each suit count and day."""
