"""Every notebook under book/ and exercises/ is a test: see press/checking/plugin.py."""

pytest_plugins = ["press.checking.plugin"]
