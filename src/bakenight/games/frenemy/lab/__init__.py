"""What the lab measures, reads and prints."""
