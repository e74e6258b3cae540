"""All that is written for people: grades, feedback, reports and files to upload."""
