"""Painting, lettering and animation."""
