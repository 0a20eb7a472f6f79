"""Messages, numbers, frames and JSON text. Knows nothing of rigs."""
