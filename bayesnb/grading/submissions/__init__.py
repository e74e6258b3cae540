"""From a download to students: whose each file is, and which attempt counts."""
