"""From a view to what is drawn, for the page and for figures alike."""
