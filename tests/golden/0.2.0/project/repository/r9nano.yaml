pruned
