"""What facts are about: entities, attributes and policies, and the API of dimensions and sources."""
