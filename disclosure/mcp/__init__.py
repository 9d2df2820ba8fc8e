"""The Model Context Protocol: REST's endpoints as tools, behind the same keys and gate."""
