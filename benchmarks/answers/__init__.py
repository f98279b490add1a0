"""Question answering: accuracy, and speed beside the stock PyTorch pipeline."""
