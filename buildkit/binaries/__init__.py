"""Parsers for GPU binaries and their containers. Nothing is loaded or executed."""
