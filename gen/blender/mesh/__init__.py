"""Writes the mesh that engines draw: flat pieces in the rest pose, each tied to its bones."""
