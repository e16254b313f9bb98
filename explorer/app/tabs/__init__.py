"""The inspector's pages. Each turns a session's state into `Content`, away from the server's event loop."""
