"""A perceptron's updates, and the proof that they end."""
