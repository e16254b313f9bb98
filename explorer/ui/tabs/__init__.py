"""The inspector's pages. Each turns a visit's state into `Content`, away from the server's event loop."""
