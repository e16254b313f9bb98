"""Work that is too large for one piece: split, spread over cores or a cluster, and resumed."""
