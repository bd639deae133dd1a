"""What War is: rules, cards, notation and the two engines."""
