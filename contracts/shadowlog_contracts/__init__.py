"""What goes over the wire, and the Python client."""
