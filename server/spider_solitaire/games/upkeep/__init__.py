"""What happens to games later: packing, merging, retention and erasing."""
