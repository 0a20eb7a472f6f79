"""Step 2: which of that is the rig, and which properties are its controls."""
