"""The page: one `Visit` a browser tab, and the views that draw it."""
