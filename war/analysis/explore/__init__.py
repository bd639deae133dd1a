"""What Explore and `war simulate` say about one run."""
