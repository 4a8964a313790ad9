"""Downloads of sources and packages."""
