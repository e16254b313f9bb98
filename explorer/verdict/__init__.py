"""What a variant does to which gene, and how unusual that is."""
