"""Typed lines: one declared grammar reads, writes, completes and explains them."""
