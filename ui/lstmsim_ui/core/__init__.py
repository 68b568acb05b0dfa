"""What every feature builds on: the workspace, the worker, commands, cards and views."""
