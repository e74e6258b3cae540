"""The desk at which answers are marked and questions settled, inside JupyterLab."""

from bayesnb.grading.marking.desk import Desk

__all__ = ["Desk"]
