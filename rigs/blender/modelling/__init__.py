"""What the machines' scripts share. Lengths are metres; +X is forward, +Y left and +Z up."""
