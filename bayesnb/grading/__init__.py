"""The grader. docs/contributing.md says how its stages fit together."""
