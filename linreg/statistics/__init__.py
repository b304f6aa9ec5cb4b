"""How good a fit is and how sure: errors, validation, ranges and profiles."""
