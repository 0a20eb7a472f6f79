"""Step 5: what Blender shows, read from its dependency graph alone, against what the map says moves."""
