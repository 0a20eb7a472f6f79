"""Step 3: the rig as the entries of a map."""
