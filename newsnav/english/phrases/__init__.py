"""Everything that newsnav says in its own words. The news itself is only ever quoted."""
