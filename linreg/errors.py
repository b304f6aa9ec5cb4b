"""The one exception that the package raises on purpose."""


class InputError(ValueError):
    """A refusal. Its message names the cause and the remedy, and is fit to show to the user."""
