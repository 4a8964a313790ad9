"""Recipes, stacks, targets and locks, read from YAML. Pure: no network, engine or GPU."""
