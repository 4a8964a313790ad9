"""Resolution of package and source requests to exact versions and hashes."""
