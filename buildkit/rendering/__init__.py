"""Shell and Dockerfile text for a plan. Pure: no network, engine or GPU."""
