"""The look and the controls. They know nothing of the workspace."""
