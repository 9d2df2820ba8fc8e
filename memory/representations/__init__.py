"""A dimension as text for a model or an evaluator."""
