"""The cost of a set of weights: its basis, its optimum and its surface."""
