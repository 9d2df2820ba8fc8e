"""The one door to language models. Callers need `asking.ask`, `prompts` and `failures`."""
