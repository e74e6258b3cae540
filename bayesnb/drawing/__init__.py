"""What the chapters' pictures are made of: the style, marks, charts and the engine."""
