"""Facts that a language model reads out of a document, each with its quote."""
