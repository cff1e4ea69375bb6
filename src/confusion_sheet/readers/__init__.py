"""From files to a ConfusionMatrix."""
