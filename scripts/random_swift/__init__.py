"""Random Swift types, laid out by a real compiler and by ivarfit."""
