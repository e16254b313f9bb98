"""Where a sample's data come from: the registry, downloads, the cache on disk and the simulator."""
