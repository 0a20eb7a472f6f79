"""Step 1: what the file holds, as plain facts about each object and bone."""
