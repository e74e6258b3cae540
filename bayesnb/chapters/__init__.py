"""One module for each chapter, with its pictures and its explorers."""
