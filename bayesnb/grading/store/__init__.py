"""What the output folder remembers. Every report is made from these files alone."""
