"""From a request to a graph of keyed actions. Reads files; needs no network, engine or GPU."""
