"""Learning a policy by playing against a league."""
