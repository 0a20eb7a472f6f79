"""Step 4: Blender poses the rig, for the test poses."""
