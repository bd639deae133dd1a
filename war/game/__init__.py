"""What War is: cards, rules and the readable engine."""
