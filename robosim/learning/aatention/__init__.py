"""AATention (Pedersen and Crandall): a network in place of hand-written checkers."""
