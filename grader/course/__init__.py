"""What staff declare: settings, roster, assignments and decisions, and the rulebook that reads them."""
