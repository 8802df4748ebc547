"""Phones: their server, their protocol and their page. Only `phones.py` loads while they are off."""
