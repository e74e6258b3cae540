"""Running a notebook in a sandbox, and scoring what its answers give."""
