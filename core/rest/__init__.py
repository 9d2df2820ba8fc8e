"""The HTTP plumbing under every endpoint: bodies, problem documents and the schema."""
