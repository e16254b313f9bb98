"""The registry, downloads, readers and writers."""
