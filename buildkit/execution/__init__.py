"""The executor, the handlers of build actions, and interactive commands."""
