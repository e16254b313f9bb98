"""The page: one `Session` a browser tab, and the views that draw it."""
