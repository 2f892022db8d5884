"""Everything Discord: commands, buttons, messages and error replies."""
