"""What `app.py` mounts beside the Workbench: the five shared pages over plain HTTP, and their downloads."""

from war.host.startup import lifespan, prepare
from war.host.table import middleware, routes

__all__ = ["lifespan", "middleware", "prepare", "routes"]
