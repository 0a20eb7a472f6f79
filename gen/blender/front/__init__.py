"""The ways in: the add-on, and the script that `rigc` runs."""
